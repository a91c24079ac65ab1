// The keys that the packs add, replace, edit and remove.

import { link, paged } from "../address.js";
import { data, keyList, npcNames } from "../data.js";
import { count, el, table } from "../dom.js";
import { assetSection, CHANGES, keysWith } from "./writes.js";

/** @import {Asset} from "../types.js" */

/** @param {Asset[]} assets */
export function changedKeys(assets) {
  return assets.flatMap((asset) => asset.entries).filter((entry) => entry.change !== "unchanged").length;
}

export function changesView() {
  if (data.assets.length === 0) return el("p.card.empty", "No pack changes a schedule, or anything that a schedule depends on.");
  const schedules = data.assets.filter((asset) => asset.schedule);
  const lines = data.assets.filter((asset) => !asset.schedule && asset.npcs.length > 0);
  const shared = data.assets.filter((asset) => asset.npcs.length === 0);
  /** @type {(title: string, assets: Asset[]) => HTMLElement} */
  const heading = (title, assets) => el("h2.heading", title, el("span.size", count(changedKeys(assets), "key")));
  /** @type {(id: string, assets: Asset[]) => HTMLElement} */
  const sections = (id, assets) => paged(id, assets, (asset) => assetSection(asset, data.assets.length === 1));
  return [
    schedules.length > 0 && [
      heading("Schedules", schedules),
      el("p.lead", "Choose an NPC for their calendar and each key's writes."),
      el("div.glance", glance(schedules)),
    ],
    lines.length > 0 && [heading("Lines", lines), sections("lines", lines)],
    shared.length > 0 && [heading("Data that schedules share", shared), sections("shared", shared)],
  ];
}

/** @param {Asset[]} schedules */
function glance(schedules) {
  const columns = CHANGES.filter((change) => schedules.some((asset) => keysWith(asset, change).length > 0));
  const rows = schedules.map((asset) => {
    const [npc] = asset.npcs;
    const file = asset.name.slice(asset.name.lastIndexOf("/") + 1);
    const name = file.toLowerCase() === npc.toLowerCase() ? npc : file;
    return [
      npcNames.includes(npc) ? el("a", { href: link("npc", { npc, file: asset.name }) }, name) : name,
      ...columns.map((change) => el(`div.keys.${change}`, { "data-change": change }, keyList(keysWith(asset, change), 16))),
    ];
  });
  return table(["NPC", ...columns.map((change) => el("span.capital", change))], rows);
}
