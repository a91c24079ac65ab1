// The frame of the page: the verdict, the tabs and the view that the address names.

import { followAddress, link, setting } from "./address.js";
import { npcView } from "./calendar/calendar.js";
import { changedKeys, changesView } from "./changes/changes.js";
import { data, LEVEL_SIGNS, npcNames, worstLevel } from "./data.js";
import { byId, count, el, fill } from "./dom.js";
import { findingsView } from "./findings/findings.js";
import { mapView } from "./map/explorer.js";
import { modsView } from "./mods/mods.js";

/** @type {{id: import("./address.js").ViewName, title: string, size: number, unit: string, show: () => import("./dom.js").Child}[]} */
const VIEWS = [
  { id: "findings", title: "Findings", size: data.findings.length, unit: "finding", show: findingsView },
  { id: "npc", title: "Calendars", size: npcNames.length, unit: "NPC", show: npcView },
  { id: "map", title: "Maps", size: data.locations.length, unit: "location", show: mapView },
  { id: "changes", title: "Changes", size: changedKeys(data.assets), unit: "changed key", show: changesView },
  { id: "mods", title: "Mods", size: data.packs.length, unit: "mod", show: modsView },
];

function showView() {
  const current = VIEWS.find((view) => view.id === setting("view")) ?? VIEWS[0];
  const tabs = VIEWS.map((view) => {
    const attributes = { href: link(view.id), title: count(view.size, view.unit), "aria-current": view === current ? "page" : undefined };
    return el("a", attributes, view.title, el("span.size", String(view.size)));
  });
  fill(byId("tabs"), tabs);
  fill(byId("view"), current.show());
}

function showHeader() {
  const level = worstLevel(data.findings);
  const { stops, checked } = data.coverage;
  // A green tick is only for a report that looked at every stop.
  const quiet = checked < stops ? { tone: "partial", sign: "?" } : { tone: "clean", sign: "✓" };
  byId("seal").classList.add(level ?? quiet.tone);
  byId("seal").textContent = level ? LEVEL_SIGNS[level] : quiet.sign;

  const names = data.packs.filter((pack) => pack.checked).map((pack) => pack.label);
  const subject = names.slice(0, 3).join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : "");
  byId("subject").textContent = subject ? `Schedule report for ${subject}` : "Schedule report";

  /** @type {(words: string, values: string[]) => import("./dom.js").Child} */
  const limit = (words, values) =>
    values.length > 0 && el("p.notice.warning", el("span", words, ...values.map((value) => [" ", el("code.key", value)])));
  fill(
    byId("scope"),
    limit("Only the game states with these settings were checked:", data.pins),
    limit("Only what concerns these NPCs was checked:", data.onlyNPCs),
  );
  fill(byId("about"), ...[...data.about, `Written by schedlint ${data.tool}`].map((line) => el("p", line)));
}

function setUpTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  /** @param {boolean} dark */
  const apply = (dark) => {
    root.style.colorScheme = dark ? "dark" : "light";
    byId("theme").textContent = dark ? "Light" : "Dark";
    byId("theme").ariaLabel = `Use the ${dark ? "light" : "dark"} theme`;
    for (const canvas of document.querySelectorAll("canvas")) canvas.dispatchEvent(new Event("repaint"));
  };
  system.addEventListener("change", () => apply(system.matches));
  byId("theme").addEventListener("click", () => apply(root.style.colorScheme !== "dark"));
  apply(system.matches);
}

showHeader();
setUpTheme();
followAddress(showView);
addEventListener("hashchange", () => byId("view").focus({ preventScroll: true }));
