// The walk to one stop, a location at a time.

import { link, remember, setting, wholeSetting } from "../address.js";
import { data } from "../data.js";
import { count, el, fill, segments } from "../dom.js";
import { MapCanvas } from "./canvas.js";
import { expandRuns, swatch, tileLegend, tileMap } from "./tiles.js";

/** @import {Leg, Level, Stop, Tile} from "../types.js" */

/** @type {Record<string, Tile>} */
const MOVES = { L: [-1, 0], R: [1, 0], U: [0, -1], D: [0, 1] };

/**
 * @param {Stop} stop
 * @param {Level | undefined} level That of the finding about this walk.
 */
export function walkFigure(stop, level) {
  const legs = stop.legs.map((leg) => data.legs[leg]);
  const holder = el("figure");
  const blocked = legs.findIndex((leg) => leg.blocked);
  const first = Math.min(wholeSetting("leg", blocked >= 0 ? blocked : legs.length), legs.length - 1);
  /** @param {number} leg */
  const choose = (leg) => {
    remember({ leg, camera: undefined });
    fill(holder, legFigure(legs[leg], stop, level));
  };
  fill(holder, legFigure(legs[first], stop, level));
  /** @type {[number, string][]} */
  const route = legs.map((leg, index) => [index, data.drawings[leg.drawing].location]);
  return el("div.walk", segments("Locations on the way", route, first, choose), holder);
}

/**
 * @param {Leg} leg
 * @param {Stop} stop
 * @param {Level | undefined} level
 */
function legFigure(leg, stop, level) {
  const map = tileMap(leg.drawing);
  const path = [leg.from];
  for (const move of expandRuns(leg.moves)) {
    const [x, y] = path[path.length - 1];
    path.push([x + MOVES[move][0], y + MOVES[move][1]]);
  }
  const blocked = Boolean(leg.blocked);
  const ink = blocked ? (level ? "missed" : "doubt") : "path";
  const caption = `${blocked ? "No path" : count(path.length - 1, "tile")} from ${leg.from.join(", ")} to ${leg.to.join(", ")}.`;
  const canvas = new MapCanvas({ map, trail: { path, target: leg.to, blocked, ink } }, `${map.location}: ${caption}`, {
    subject: [...path, leg.to],
  });
  const explore = link("map", {
    location: map.location,
    day: setting("day"),
    weather: setting("weather"),
    time: stop.arrives,
    pin: String(leg.to),
  });
  return [
    canvas.node,
    el(
      "figcaption",
      el(
        "p.caption",
        el(`span.${blocked ? `trouble.${level ?? "unreported"}` : ""}`, caption),
        el("a.onward", { href: explore }, "Explore this map"),
      ),
      el("p.legend", swatch("start", "start"), swatch(`target.${ink}`, "target"), tileLegend(map)),
    ),
  ];
}
