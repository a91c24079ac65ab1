// Dates, and look-ups in the calendars.

import { link, setting, wholeSetting } from "../address.js";
import { BASE_GAME, changedCalendars, data, phrase } from "../data.js";
import { clamp } from "../dom.js";

/**
 * @import {Alternative, Calendar, Day, Plan, Year} from "../types.js"
 * @typedef {{weather: string, married: boolean, hearts: number}} Switches
 */

export const SEASONS = ["Spring", "Summer", "Fall", "Winter"];
export const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
export const SEASON_LENGTH = 28;
export const DATES = Array.from({ length: SEASONS.length * SEASON_LENGTH }, (_, date) => date);

/** @param {number} date */
export const dateName = (date) => `${SEASONS[Math.floor(date / SEASON_LENGTH)]} ${(date % SEASON_LENGTH) + 1}`;

/** @param {number} date As the address has it: "fall-5". */
export const dateID = (date) => dateName(date).toLowerCase().replace(" ", "-");

export const chosenDate = () => Math.max(0, DATES.map(dateID).indexOf(setting("day")));

/** @returns {Switches} */
export const chosenSwitches = () => ({ weather: setting("weather"), married: setting("married") === "1", hearts: wholeSetting("hearts") });

/** @param {number} time As the game writes it: 1730. */
export const clock = (time) => `${Math.trunc(time / 100)}:${String(Math.abs(time) % 100).padStart(2, "0")}`;

/** @param {number} date */
export const festivalOn = (date) => data.festivals.find((festival) => festival.date === date);

/** @param {Year} year */
export const dayIndexes = (year) => year.seasons.flatMap((season) => data.seasons[season]);

/** @param {Plan} plan */
export const planName = (plan) => plan.keys[0]?.key ?? plan.label;

/** @param {string} key A mod's ID within it says least, so that goes. */
export const shortKey = (key) => key.replace(/[^_]*\.[^_]*_/, "");

/** @param {Plan} plan */
export const rulingPack = (plan) => plan.keys[0]?.pack ?? BASE_GAME;

/** @type {(day: Day) => Alternative[]} */
export const alternativesOf = (day) =>
  day.alternatives.map(([plan, when, inFull, ...findings]) => ({
    plan: data.plans[plan],
    when: phrase(when),
    inFull: phrase(inFull),
    findings,
  }));

/**
 * Finds the year nearest to the switches, since not every NPC can marry, and says where that leaves them.
 * @param {Calendar} calendar
 * @param {Switches} wanted
 */
export function nearestYear(calendar, wanted) {
  let years = calendar.years;
  for (const name of /** @type {const} */ (["weather", "married"])) {
    const value = years.some((year) => year[name] === wanted[name]) ? wanted[name] : years[0][name];
    years = years.filter((year) => year[name] === value);
  }
  const [fewest, most] = [years[0].hearts[0], years[years.length - 1].hearts[1]];
  const hearts = clamp(wanted.hearts, fewest, most);
  const year = years.find((candidate) => candidate.hearts[1] >= hearts) ?? years[0];
  return { weather: year.weather, married: year.married, hearts, fewest, most, days: dayIndexes(year).map((day) => data.days[day]) };
}

/** @type {Map<Calendar, Map<number, string>>} */
const daysOfFindings = new Map();

/**
 * Maps each finding that a calendar shows to the address of its first day there.
 * @param {Calendar} calendar
 */
export function findingDays(calendar) {
  const known = daysOfFindings.get(calendar);
  if (known) return known;
  /** @type {Map<number, string>} */
  const found = new Map();
  const seen = new Set();
  for (const year of calendar.years) {
    const switches = { weather: year.weather, married: year.married ? 1 : undefined, hearts: year.hearts[0] };
    for (const [date, day] of dayIndexes(year).entries()) {
      if (seen.has(day)) continue;
      seen.add(day);
      for (const [alternative, { findings }] of alternativesOf(data.days[day]).entries()) {
        for (const finding of findings.filter((index) => !found.has(index))) {
          found.set(finding, link("npc", { npc: calendar.npc, file: calendar.asset, ...switches, day: dateID(date), alternative }));
        }
      }
    }
  }
  daysOfFindings.set(calendar, found);
  return found;
}

/** @param {number} finding */
export function dayOfFinding(finding) {
  const calendars = (data.findings[finding]?.npcs ?? []).flatMap((npc) => changedCalendars.filter((calendar) => calendar.npc === npc));
  return calendars.map((calendar) => findingDays(calendar).get(finding)).find(Boolean);
}
