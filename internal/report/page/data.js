// Look-ups in the report's data, and the small signs that every view uses. Every verdict was reached by schedlint itself.

import { byId, count, distinct, el } from "./dom.js";

/** @import {Finding, Level, Place, Report} from "./types.js" */

/** @type {Report} */
export const data = JSON.parse(byId("data").textContent);

/** @type {Level[]} */
export const LEVELS = ["error", "warning", "note"];
export const LEVEL_SIGNS = { error: "✕", warning: "!", note: "i" };
export const BASE_GAME = -1;
// No hue is red, which is kept for faults.
const HUES = [150, 255, 70, 315, 195, 110, 285, 225, 170, 90];

/** @param {number | undefined} index */
export const phrase = (index) => data.phrases[index ?? 0];

/** @param {number} pack */
export const packName = (pack) => (pack === BASE_GAME ? "Base game" : data.packs[pack].label);

/** @param {number[]} indexes */
export const findingsAt = (indexes) => indexes.map((index) => data.findings[index]);

/** @param {Finding[]} findings */
export const worstLevel = (findings) => LEVELS.find((level) => findings.some((finding) => finding.level === level));

/** @param {Finding} finding */
export const partiesOf = (finding) => [finding.pack, ...finding.related.map((related) => related.pack)];

/** @param {string} npc */
export const findingsAbout = (npc) => data.findings.filter((finding) => finding.npcs.includes(npc));

/** The calendars of the NPCs whose days the packs can change. */
export const changedCalendars = data.calendars.filter((calendar) => !calendar.untouched);
export const npcNames = distinct(changedCalendars.map((calendar) => calendar.npc));

const ownNames = new Set([
  ...npcNames,
  ...data.findings.flatMap((finding) => [...finding.npcs, finding.key]),
  ...data.packs.map((pack) => pack.label.split(" ")[0]),
  ...data.locations.map((place) => place.name),
]);

/**
 * Starts a sentence with a capital, unless it starts with a name: the game tells "wren" from "Wren".
 * @param {string} text
 */
export function sentence(text) {
  const word = text.match(/^[a-z]+(?=[ ,:]|$)/)?.[0];
  return word && !ownNames.has(word) ? text[0].toUpperCase() + text.slice(1) : text;
}

/**
 * @template {HTMLElement} Tinted
 * @param {Tinted} node
 * @param {number} index
 */
export function tint(node, index) {
  if (index !== BASE_GAME) {
    node.classList.add("tinted");
    node.style.setProperty("--hue", String(HUES[index % HUES.length]));
  }
  return node;
}

/** @param {number} pack */
export const packChip = (pack) => tint(el("span.chip", packName(pack)), pack);

/** @param {Level} level */
export const levelSign = (level) => el(`span.sign.${level}`, { role: "img", "aria-label": level }, LEVEL_SIGNS[level]);

/** @param {Level} level */
export const conflictSign = (level) => el(`span.sign.conflict.${level}`, { role: "img", "aria-label": "conflict" }, "⇄");

/** @param {string} path */
export const breakAtSlashes = (path) => path.split(/(?<=\/)/).map((part) => [part, el("wbr")]);

/** @param {Place} place */
export const placeName = ([file, line]) => (line > 0 ? `${data.files[file]}:${line}` : "");

/**
 * @param {Place} place
 * @param {number} [pack] The pack that is named beside the place, whose folder is then left out.
 */
export function placeText(place, pack = BASE_GAME) {
  const [whole, folder] = [placeName(place), `${data.packs[pack]?.path}/`];
  return whole && el("span.place", { title: whole }, breakAtSlashes(whole.startsWith(folder) ? whole.slice(folder.length) : whole));
}

/** @param {Finding[]} findings */
export function levelCounts(findings) {
  return LEVELS.map((level) => {
    const n = findings.filter((finding) => finding.level === level).length;
    return n > 0 && el(`span.badge.${level}`, count(n, level));
  });
}

/**
 * @param {string[]} keys
 * @param {number} limit
 */
export function keyList(keys, limit) {
  const shown = keys.slice(0, limit).map((key) => [el("code.key", key), " "]);
  return [shown, keys.length > limit && el("span.muted", `and ${keys.length - limit} more`)];
}
