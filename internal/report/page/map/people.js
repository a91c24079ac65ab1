// Who is in a location at a time, or at a festival.

import { link } from "../address.js";
import { alternativesOf, clock, dateID, nearestYear } from "../calendar/year.js";
import { BASE_GAME, data, npcNames, packName, phrase } from "../data.js";

/**
 * @import {Figure} from "./paint.js"
 * @import {FestivalScene} from "../types.js"
 * @typedef {Figure & {note: string, href?: string}} Person
 * @typedef {{date: number, time: number, weather: string}} Moment
 */

/**
 * @param {string} location
 * @param {Moment} moment
 * @returns {{people: Person[], unknown: string[]}} Unknown are the NPCs whose day cannot be followed.
 */
export function peopleIn(location, { date, time, weather }) {
  /** @type {Map<string, Person>} */
  const people = new Map();
  const unknown = [];
  for (const calendar of data.calendars) {
    const name = calendar.npc;
    const day = nearestYear(calendar, { weather, married: false, hearts: 0 }).days[date];
    for (const [alternative, { plan, when }] of alternativesOf(day).entries()) {
      if (plan.unknown && alternative === 0) unknown.push(name);
      const stop = plan.stops.map((index) => data.stops[index]).findLast((candidate) => candidate.time <= time);
      if (!stop || phrase(stop.location) !== location || people.has(`${name} ${stop.tile}`)) continue;
      const arrives = stop.arrives ?? 0;
      const doubts = [
        arrives > time && `on the way, arrives at ${clock(arrives)}`,
        stop.trouble && "may not get here",
        alternative > 0 && when,
        day.only && `only ${phrase(day.only)}`,
      ].filter(Boolean);
      const href = npcNames.includes(name)
        ? link("npc", { npc: name, file: calendar.asset, weather, day: dateID(date), alternative })
        : undefined;
      people.set(`${name} ${stop.tile}`, {
        name,
        tile: stop.tile,
        facing: stop.facing,
        sure: doubts.length === 0,
        note: doubts.join("; "),
        href,
      });
    }
  }
  return { people: [...people.values()], unknown };
}

/** @type {(scene: FestivalScene) => Person[]} */
export const peopleAtFestival = (scene) =>
  scene.spots.map((index) => {
    const { npc, tile, facing, pack, when } = data.spots[index];
    const note = [pack !== BASE_GAME && `placed by ${packName(pack)}`, phrase(when)].filter(Boolean).join(", ");
    return { name: npc, tile, facing, sure: !when, note };
  });
