// The table of mods against mods, and the load order.

import { folded, link, paged } from "../address.js";
import { data, findingsAt, keyList, levelCounts, packChip, partiesOf } from "../data.js";
import { distinct, el, table } from "../dom.js";
import { findingCard } from "../findings/card.js";

/** @import {Pair} from "../types.js" */

// Past this many mods a grid is too wide to read, and the list of pairs says the same.
const GRID_MODS = 8;

export function modsView() {
  const met = distinct(data.pairs.flatMap((pair) => pair.packs)).sort((a, b) => a - b);
  return [
    el("h2.heading", "Mods against mods"),
    data.pairNotes.map((note) => el("p.lead", note)),
    met.length > 2 && met.length <= GRID_MODS && pairGrid(met),
    paged("pairs", data.pairs, pairDetails),
    el("h2.heading", "Load order"),
    el("p.lead", "Where two edits have the same priority, the later mod wins."),
    table(["", "Mod", "ID", "Version", "Folder", "Findings"], data.packs.map(packRow)),
  ];
}

/**
 * @param {import("../types.js").Pack} pack
 * @param {number} index
 */
function packRow(pack, index) {
  const findings = data.findings.filter((finding) => partiesOf(finding).includes(index));
  const counts = findings.length > 0 && el("a.counts", { href: link("findings", { mod: index }) }, levelCounts(findings));
  const accepted = data.accepted.some((finding) => partiesOf(finding).includes(index));
  return [
    String(index + 1),
    packChip(index),
    el("code", pack.id),
    pack.version,
    el("span.place", pack.path),
    [
      counts,
      !pack.checked && el("span.aside", "merged, not checked"),
      pack.checked && !counts && el("span.muted", accepted ? "only accepted ones" : "none"),
    ],
  ];
}

/** @param {Pair} pair */
const pairStatus = (pair) =>
  el("span.counts", levelCounts(findingsAt(pair.findings)), pair.status && el("span.badge.partial", pair.status));

/** @param {number[]} packs */
function pairGrid(packs) {
  /** @type {(a: number, b: number) => import("../dom.js").Child} */
  const cell = (a, b) => {
    const found = data.pairs.find((pair) => pair.packs.includes(a) && pair.packs.includes(b));
    if (a === b) return "";
    return found ? pairStatus(found) : el("span.muted", data.packs[a].checked || data.packs[b].checked ? "none" : "not checked");
  };
  const rows = packs.map((a) => [packChip(a), ...packs.map((b) => cell(a, b))]);
  return el("div.grid", table(["", ...packs.map(packChip)], rows));
}

/** @param {Pair} pair */
function pairDetails(pair) {
  const id = `pair${pair.packs.join("-")}`;
  const summary = [packChip(pair.packs[0]), "and", packChip(pair.packs[1]), pairStatus(pair), el("span.muted", pair.npcs.join(", "))];
  const findings = [...findingsAt(pair.findings), ...pair.accepted.map((index) => data.accepted[index])];
  const content = () => [
    pair.note && el("p.lead", pair.note),
    findings.length > 0 ? paged(id, findings, findingCard) : el("p.keys", keyList(pair.keys, 60)),
  ];
  return el("div.pair", folded(id, summary, content, { open: data.pairs.length === 1, card: true }));
}
