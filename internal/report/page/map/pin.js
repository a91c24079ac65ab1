// The pinned tile: what it is, who is on it, and its text for a schedule.

import { link, remember, setting, wholeSetting } from "../address.js";
import { data } from "../data.js";
import { el, field, segments } from "../dom.js";
import { sameTile, swatch, tileKind, warpAt } from "./tiles.js";

/**
 * @import {Tile} from "../types.js"
 * @import {Person} from "./people.js"
 * @import {TileMap} from "./tiles.js"
 */

const FACINGS = ["up", "right", "down", "left"];
const FACING_DOWN = 2;

/**
 * @param {TileMap} map
 * @param {Tile | undefined} pin
 * @param {Person[]} people
 * @param {boolean} atFestival A festival's list has a name where a schedule has a location.
 */
export function pinPanel(map, pin, people, atFestival) {
  if (!pin)
    return [el("h3", "Pick a tile"), el("p.muted", "Click or tap the map, or use the arrow keys on it. Then copy the tile into your mod.")];
  const kind = tileKind(map, pin);
  const facing = () => Math.min(wholeSetting("facing", FACING_DOWN), FACINGS.length - 1);
  const words = () => (atFestival ? [...pin, FACINGS[facing()]] : [map.location, ...pin, facing()]).join(" ");
  const text = el("code.pin-text", words());
  const copy = el("button.button", { type: "button", "aria-live": "polite" }, "Copy");
  copy.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(text);
    copy.textContent =
      (await navigator.clipboard?.writeText(words()).then(
        () => "Copied",
        () => "",
      )) || "Press Ctrl+C";
  });
  /** @param {number} value */
  const turn = (value) => {
    remember({ facing: value });
    text.textContent = words();
    copy.textContent = "Copy";
  };
  /** @type {[number, HTMLElement][]} */
  const facings = FACINGS.map((name, value) => [value, el("span.capital", name)]);
  const warp = warpAt(map, pin);
  const onward = warp && data.locations.some(({ name }) => name === warp.to) && { location: warp.to, pin: String(warp.arrival) };
  const moment = { day: setting("day"), time: setting("time"), weather: setting("weather") };
  const here = people.filter((person) => sameTile(person.tile, pin)).map((person) => person.name);
  return [
    el("h3", `Tile ${pin.join(", ")}`),
    el("p.tile-kind", swatch(kind.colour, kind.advice)),
    here.length > 0 && el("p.notice.warning", `Taken by ${here.join(", ")}.`),
    onward && el("a.onward", { href: link("map", { ...onward, ...moment }) }, `Go through to ${onward.location}`),
    field("Facing", segments("Facing", facings, facing(), turn)),
    el("div.pin-copy", text, copy),
    atFestival && el("p.aside", "Put the NPC's name before it, in the festival's list of additional characters."),
  ];
}
