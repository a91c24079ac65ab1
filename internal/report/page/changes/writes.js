// One asset: each key's writes, in the order applied.

import { folded, paged } from "../address.js";
import { BASE_GAME, data, keyList, levelSign, packChip, phrase, placeText, worstLevel } from "../data.js";
import { el } from "../dom.js";

/** @import {Asset, Change, Entry, Write} from "../types.js" */

/** @type {Change[]} */
export const CHANGES = ["added", "replaced", "edited", "removed"];

/** @type {(asset: Asset, change: Change) => string[]} */
export const keysWith = (asset, change) => asset.entries.filter((entry) => entry.change === change).map((entry) => entry.key);

/** @param {Entry} entry */
const isUntouched = (entry) => entry.change === "unchanged" && entry.writes.every((write) => write.pack === BASE_GAME);

/**
 * @param {Asset} asset
 * @param {boolean} open
 */
export function assetSection(asset, open) {
  const counts = CHANGES.map((change) => {
    const n = keysWith(asset, change).length;
    return n > 0 && el(`span.badge.${change}`, `${n} ${change}`);
  });
  const content = () => {
    const untouched = asset.entries.filter(isUntouched).map((entry) => entry.key);
    const touched = asset.entries.filter((entry) => !isUntouched(entry));
    return [
      paged(asset.name, touched, (entry) => entryRow(asset, entry)),
      untouched.length > 0 && el("p.keys.untouched", el("span.muted", "As in the base game: "), keyList(untouched, 60)),
    ];
  };
  return el("div.asset", folded(asset.name, [el("h3", asset.name), counts], content, { open, card: true }));
}

/**
 * @param {Asset} asset
 * @param {Entry} entry
 */
function entryRow(asset, entry) {
  const level = worstLevel(data.findings.filter((finding) => finding.asset === asset.name && finding.key === entry.key));
  return el(
    "div.entry",
    el("div.entry-key", el("code.key", entry.key), level && levelSign(level), el(`span.change.${entry.change}`, entry.change)),
    el("ol.writes", entry.writes.map(writeRow)),
  );
}

/** @param {Write} write */
function writeRow(write) {
  const fate = el(`span.badge.${write.survives}`, phrase(write.fate));
  const parts = write.value?.split(/(?<=\/)/).map((part) => el("span", part));
  return el(
    `li.write.${write.survives}`,
    el("p.origin", fate, packChip(write.pack), el("span.verb", phrase(write.verb)), placeText(write.place, write.pack)),
    write.when > 0 && el("p.condition", "when ", el("strong", phrase(write.when))),
    parts && el("code.value", parts),
  );
}
