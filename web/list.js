// The list of what was given, where the visitor says which is whose.

import { el, menu } from "./dom.js";

/** @import {Role, Source} from "./sources.js" */

/** @type {[Role, string][]} */
const ROLES = [
  ["mine", "Mine"],
  ["other", "Other mod"],
  ["old", "Old version"],
];

/**
 * @param {Source} source
 * @param {(changes: Partial<Source>) => void} change
 * @param {() => void} remove
 */
export function sourceRow(source, change, remove) {
  const { name, role, packs = [] } = source;
  const holdsMany = role === "mine" && source.isFolder && (packs.length > 1 || source.installed);
  /** @type {[string, string][]} */
  const choices = [
    ["", "All of them are mine"],
    ["/", "All that I have installed"],
  ];
  for (const pack of packs) choices.push([pack.path, `Only ${pack.name} is mine`]);
  /** @param {string} choice */
  const narrow = (choice) => change({ installed: choice === "/", only: choice === "/" ? "" : choice });
  return el(
    `li.source.${role}`,
    el("strong", { title: name }, name),
    menu(`What ${name} is`, ROLES, role, (chosen) => change({ role: /** @type {Role} */ (chosen) })),
    holdsMany && menu(`The mods in ${name}`, choices, source.installed ? "/" : (source.only ?? ""), narrow),
    el("button.remove", { type: "button", "aria-label": `Remove ${name}`, title: "Remove", click: remove }, "✕"),
  );
}
