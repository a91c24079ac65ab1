// Which findings the address lets through.

import { setting } from "../address.js";
import { data, packName, partiesOf, placeName } from "../data.js";

/** @import {Finding} from "../types.js" */

/** @param {Finding} finding */
function searchedText(finding) {
  const { message, effect, when, help, rule, place, key, npcs, excerpt, related } = finding;
  const elsewhere = related.flatMap((other) => [other.message, placeName(other.place)]);
  const quoted = excerpt ? excerpt.before + excerpt.marked + excerpt.after : "";
  return [message, effect, when, help, rule, place, key, quoted, ...npcs, ...elsewhere].join("\n").toLowerCase();
}

/** @type {Record<string, {passes: (finding: Finding, value: string) => boolean, words: (value: string) => string}>} */
const FILTERS = {
  level: { passes: (finding, level) => finding.level === level, words: (level) => `only ${level}s` },
  mod: {
    passes: (finding, pack) => partiesOf(finding).includes(Number(pack)),
    words: (pack) => `only the mod ${data.packs[Number(pack)] ? packName(Number(pack)) : pack}`,
  },
  npc: { passes: (finding, npc) => finding.npcs.includes(npc), words: (npc) => `only about ${npc}` },
  text: {
    passes: (finding, words) => {
      const text = searchedText(finding);
      return words
        .toLowerCase()
        .split(/\s+/)
        .every((word) => text.includes(word));
    },
    words: (words) => `only with "${words}"`,
  },
  finding: { passes: (finding, index) => finding === data.findings[Number(index)], words: () => "only the one that you chose" },
};

export function filterFindings() {
  const active = Object.entries(FILTERS)
    .map(([name, filter]) => ({ filter, value: setting(name) }))
    .filter(({ value }) => value);
  return {
    shown: data.findings.filter((finding) => active.every(({ filter, value }) => filter.passes(finding, value))),
    reasons: active.map(({ filter, value }) => filter.words(value)),
  };
}
