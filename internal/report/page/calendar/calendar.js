// One NPC's year: the list of NPCs, the switches, the four seasons and the chosen day.

import { link, remember, rememberSoon, setting } from "../address.js";
import { assetSection } from "../changes/writes.js";
import { BASE_GAME, changedCalendars, data, findingsAbout, levelCounts, levelSign, npcNames, worstLevel } from "../data.js";
import { distinct, el, field, fill, segments } from "../dom.js";
import { dayPanel } from "./day.js";
import { yearGrid, yearLegend } from "./grid.js";
import { alternativesOf, chosenDate, chosenSwitches, dateID, dayIndexes, nearestYear, planName, rulingPack } from "./year.js";

/**
 * @import {Settings} from "../address.js"
 * @import {Calendar, Plan} from "../types.js"
 * @typedef {{tint: (plan: Plan) => number, byMod: boolean}} Colouring
 */

/** What was chosen within one day means nothing on another. */
const NEW_DAY = { alternative: undefined, stop: undefined, leg: undefined, camera: undefined };

export function npcView() {
  if (npcNames.length === 0) return el("p.card.empty", "No pack changes an NPC's schedule.");
  const npc = [setting("npc"), ...data.findings.flatMap((finding) => finding.npcs)].find((name) => npcNames.includes(name)) ?? npcNames[0];
  const findings = findingsAbout(npc);
  const list = npcList(npc);
  return el(
    "div.npc-layout",
    list.node,
    el(
      "div.npc",
      calendarSection(
        el(
          "div.npc-title",
          el("h2", npc),
          findings.length > 0 && el("a.counts", { href: link("findings", { npc }) }, levelCounts(findings)),
        ),
        changedCalendars.filter((calendar) => calendar.npc === npc),
        list.carrySwitches,
      ),
      data.assets.filter((asset) => asset.npcs.includes(npc)).map((asset) => assetSection(asset, asset.schedule)),
    ),
  );
}

/** @param {string} current */
function npcList(current) {
  const links = npcNames.map((npc) => {
    const level = worstLevel(findingsAbout(npc));
    const attributes = npc === current ? { "aria-current": "page" } : { tabindex: -1 };
    return el("a", attributes, el("span", npc), level && levelSign(level));
  });
  const node = el("nav.npc-list", { "aria-label": "NPCs" }, links);
  node.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    links[links.findIndex((anchor) => anchor.matches(":focus")) + step]?.focus();
  });
  requestAnimationFrame(() => {
    const chosen = links[npcNames.indexOf(current)];
    node.scrollTo(chosen.offsetLeft - node.clientWidth / 2, chosen.offsetTop - node.clientHeight / 2);
  });
  // The switches and the day keep their positions from one NPC to the next.
  const carrySwitches = () => {
    const kept = Object.fromEntries(["weather", "married", "hearts", "day", "colour"].map((name) => [name, setting(name)]));
    for (const [i, anchor] of links.entries()) anchor.href = link("npc", { npc: npcNames[i], ...kept });
  };
  return { node, carrySwitches };
}

/** @type {(calendar: Calendar) => Colouring} */
function colouring(calendar) {
  const days = distinct(calendar.years.flatMap(dayIndexes)).map((day) => data.days[day]);
  const plans = distinct(days.flatMap(alternativesOf).map(({ plan }) => plan)).filter((plan) => rulingPack(plan) !== BASE_GAME);
  const keys = distinct(plans.map(planName));
  const byMod = setting("colour") ? setting("colour") === "mod" : distinct(plans.map(rulingPack)).length > 1;
  return {
    byMod,
    tint: (plan) => (byMod || rulingPack(plan) === BASE_GAME ? rulingPack(plan) : keys.indexOf(planName(plan))),
  };
}

/**
 * @param {HTMLElement} title
 * @param {Calendar[]} calendars Leo has two.
 * @param {() => void} changed
 */
function calendarSection(title, calendars, changed) {
  const [controls, grid, legend, panel] = [el("div.controls"), el("div.year"), el("div.legend"), el("section.card.day-panel")];
  panel.ariaLabel = "The chosen day";
  const chosenCalendar = () => calendars.find((calendar) => calendar.asset === setting("file")) ?? calendars[0];

  const showYear = () => {
    const calendar = chosenCalendar();
    const { days } = nearestYear(calendar, chosenSwitches());
    const colours = colouring(calendar);
    const showDay = () => {
      fill(panel, dayPanel(calendar.npc, days[chosenDate()], colours));
      changed();
    };
    /** @type {(date: number, clicked: boolean) => void} */
    const choose = (date, clicked) => {
      rememberSoon({ npc: calendar.npc, day: dateID(date), ...NEW_DAY });
      showDay();
      // In a narrow window the panel is below all four seasons.
      if (clicked && panel.getBoundingClientRect().top > innerHeight - 120) panel.scrollIntoView();
    };
    fill(grid, yearGrid(days, colours, choose));
    fill(legend, yearLegend(calendar, days, colours));
    showDay();
  };
  /** @param {Settings} changes */
  const set = (changes) => {
    rememberSoon({ npc: calendars[0].npc, ...changes });
    showYear();
  };
  const showSwitches = () => fill(switches, switchFields(chosenCalendar(), set));
  /** @param {string} file */
  const chooseFile = (file) => {
    remember({ file, ...NEW_DAY });
    showSwitches();
    showYear();
  };
  /** @type {[string, string][]} */
  const files = calendars.map(({ asset }) => [asset, asset.slice(asset.lastIndexOf("/") + 1)]);
  const switches = el("div.switches");
  fill(controls, title, files.length > 1 && field("Schedule", segments("Schedule", files, chosenCalendar().asset, chooseFile)), switches);
  showSwitches();
  showYear();
  return el("section.calendar", controls, grid, legend, panel);
}

/**
 * @param {Calendar} calendar
 * @param {(changes: Settings) => void} set
 */
function switchFields(calendar, set) {
  const now = nearestYear(calendar, chosenSwitches());
  const heartsText = el("output", String(now.hearts));
  const hearts = el("input", { type: "range", "aria-label": "Hearts", min: now.fewest, max: now.most, value: now.hearts });
  hearts.addEventListener("input", () => {
    heartsText.value = hearts.value;
    set({ hearts: hearts.value, ...NEW_DAY });
  });
  /** @type {[string, HTMLElement][]} */
  const weathers = distinct(calendar.years.map((year) => year.weather)).map((weather) => [weather, el("span.capital", weather)]);
  /** @type {[boolean, string][]} */
  const marriages = distinct(calendar.years.map((year) => year.married)).map((married) => [married, married ? "Married" : "Single"]);
  /** @type {[string, string][]} */
  const colours = [
    ["key", "Key"],
    ["mod", "Mod"],
  ];
  return [
    field(
      "Weather",
      segments("Weather", weathers, now.weather, (weather) => set({ weather, ...NEW_DAY })),
    ),
    (marriages.length > 1 || now.married) &&
      field(
        "Marriage",
        segments("Marriage", marriages, now.married, (married) => set({ married: married ? 1 : undefined, ...NEW_DAY })),
      ),
    field("Hearts", el("div.slider.hearts", hearts, heartsText)),
    field(
      "Colour by",
      segments("Colour by", colours, colouring(calendar).byMod ? "mod" : "key", (colour) => set({ colour })),
    ),
  ];
}
