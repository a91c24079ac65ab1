// The findings, their filters, and what was accepted or could not be checked.

import { folded, link, paged, rememberSoon, setting } from "../address.js";
import { BASE_GAME, data, keyList, LEVELS, levelCounts, npcNames, packName, partiesOf, sentence } from "../data.js";
import { count, distinct, el, field, fill, menu, segments } from "../dom.js";
import { findingCard, relatedLine } from "./card.js";
import { filterFindings } from "./filter.js";

export function findingsView() {
  return [data.findings.length > 0 ? findingList() : nothingFound(), unverifiedSection(), acceptedSection()];
}

function nothingFound() {
  const limits = [
    data.unverified.length > 0 && "Some things could not be checked; they are listed below.",
    data.accepted.length > 0 && `${count(data.accepted.length, "finding")} that you accepted earlier can be seen below.`,
    data.pins.length > 0 && "Other game states than those set above were not checked.",
    data.onlyNPCs.length > 0 && "Other NPCs than those named above were not checked.",
  ].filter(Boolean);
  return el(
    "section.card.all-clear",
    el("h2", limits.length > 0 ? "Nothing new to fix in what was checked" : "Nothing to fix"),
    limits.length > 0 ? limits.map((limit) => el("p", limit)) : el("p", "No fault was found in these schedules."),
    npcNames.length > 0 && el("a.button", { href: link("npc") }, "See the calendars"),
  );
}

function findingList() {
  const list = el("div", { id: "findings" });
  const status = el("div", { id: "hidden-findings", role: "status" });
  const refresh = () => {
    const { shown, reasons } = filterFindings();
    const hidden = data.findings.filter((finding) => !shown.includes(finding));
    fill(list, shown.length > 0 ? paged("findings", shown, findingCard) : el("p.card.empty", "No finding matches these filters."));
    fill(
      status,
      hidden.length > 0 &&
        el(
          "p.notice.note",
          el("span", `Showing ${shown.length} of ${data.findings.length}: ${reasons.join(", ")}. Hidden:`),
          levelCounts(hidden),
          el("a.onward", { href: link("findings") }, "Show all"),
        ),
    );
  };
  refresh();
  const controls = filterControls((name, value) => {
    rememberSoon({ [name]: value, finding: undefined });
    refresh();
  });
  return [controls, status, list];
}

/** @param {(name: string, value: string) => void} set */
function filterControls(set) {
  /** @type {(name: string, title: string, options: [string, string][]) => HTMLElement} */
  const filterMenu = (name, title, options) =>
    field(
      title,
      menu(title, [["", "All"], ...options], setting(name), (value) => set(name, value)),
    );
  /** @type {[string, string][]} */
  const levels = [["", "All"]];
  for (const level of LEVELS) {
    const n = data.findings.filter((finding) => finding.level === level).length;
    if (n > 0) levels.push([level, count(n, level)]);
  }
  const packs = distinct(data.findings.flatMap(partiesOf)).filter((pack) => pack !== BASE_GAME);
  const npcs = distinct([...data.findings.flatMap((finding) => finding.npcs), setting("npc")]).filter(Boolean);
  const search = el("input", { type: "search", "aria-label": "Search", placeholder: "A key, a place, a file…", value: setting("text") });
  search.addEventListener("input", () => set("text", search.value));
  return el(
    "div.controls",
    field(
      "Level",
      segments("Level", levels, setting("level"), (level) => set("level", level)),
    ),
    filterMenu(
      "mod",
      "Mod",
      packs.sort((a, b) => a - b).map((pack) => [String(pack), packName(pack)]),
    ),
    filterMenu(
      "npc",
      "NPC",
      npcs.sort().map((npc) => [npc, npc]),
    ),
    field("Search", search),
  );
}

function unverifiedSection() {
  const groups = data.unverified.map((group, index) =>
    el(
      "div.card.padded",
      el("p", sentence(group.remedy)),
      el("p.keys", keyList(group.names, 40)),
      folded(`unverified${index}`, count(group.items.length, "place"), () => paged(`unverified${index}`, group.items, relatedLine)),
    ),
  );
  const lead = el("p.lead", "These may be right or wrong: there was too little data to check them.");
  return groups.length > 0 && el("section", { id: "unverified" }, el("h2.heading", "Unverified"), lead, el("div.stack", groups));
}

function acceptedSection() {
  return (
    data.accepted.length > 0 &&
    el(
      "section",
      { id: "accepted" },
      el("h2.heading", "Accepted earlier"),
      el("p.lead", "A baseline or an ignore comment accepts these. They still happen in the game."),
      folded("accepted", levelCounts(data.accepted), () => paged("accepted", data.accepted, findingCard), { card: true }),
    )
  );
}
