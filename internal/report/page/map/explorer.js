// The map explorer: any location or festival, who stands there, and a tile to copy.

import { go, link, numbersSetting, rememberSoon, setting, wholeSetting } from "../address.js";
import { chosenDate, clock, DATES, dateID, dateName, festivalOn, WEEKDAYS } from "../calendar/year.js";
import { data, sentence } from "../data.js";
import { clamp, count, distinct, el, field, fill, menu, segments } from "../dom.js";
import { MapCanvas } from "./canvas.js";
import { peopleAtFestival, peopleIn } from "./people.js";
import { pinPanel } from "./pin.js";
import { swatch, tileLegend, tileMap } from "./tiles.js";

/**
 * @import {Settings} from "../address.js"
 * @import {Child} from "../dom.js"
 * @import {Festival, GameLocation, Tile} from "../types.js"
 * @import {Person} from "./people.js"
 * @typedef {{drawing: number, people: Person[], notes: Child[]}} Sight
 */

const [DAWN, NOON, LAST_TIME] = [600, 1200, 2600];

const chosenTime = () => clamp(wholeSetting("time", NOON), DAWN, LAST_TIME);
const chosenPin = () => /** @type {Tile | undefined} */ (numbersSetting("pin", 2)?.map(Math.floor));
const momentSettings = () => ({ day: setting("day"), time: setting("time"), weather: setting("weather") });

export function mapView() {
  const festival = data.festivals.find(({ name, scenes }) => name === setting("festival") && scenes.length > 0);
  const place =
    [setting("location"), "Town"].map((wanted) => data.locations.find(({ name }) => name === wanted)).find(Boolean) ?? data.locations[0];
  if (!place) return el("p.card.empty", "This report has no maps.");

  const [stage, pinCard, peopleCard] = [el("div.stage"), el("section.card.padded.pin"), el("section.card.padded.people")];
  /** @type {{drawing: number, canvas: MapCanvas} | undefined} */
  let shown;
  /** @param {Settings} changes */
  const set = (changes) => {
    rememberSoon(changes);
    refresh();
  };
  /** @param {Tile} tile */
  const pick = (tile) => set({ pin: String(tile) });
  /** @param {Tile} tile */
  const seek = (tile) => {
    pick(tile);
    shown?.canvas.reveal(tile);
  };
  const refresh = () => {
    const sight = festival ? festivalSight(festival) : locationSight(place);
    fill(peopleCard, peopleList(sight, seek));
    pinCard.hidden = sight.drawing < 0;
    if (sight.drawing < 0) {
      shown = undefined;
      fill(stage, el("p.card.empty", "This map could not be read, so it cannot be drawn."));
      return;
    }
    const [map, pin] = [tileMap(sight.drawing), chosenPin()];
    if (shown?.drawing !== sight.drawing) {
      const description = `Map of ${map.location}. The arrow keys move the pin, or with Shift the map. Plus and minus zoom.`;
      const subject = pin ? [pin] : festival && sight.people.length > 0 ? sight.people.map((person) => person.tile) : undefined;
      shown = { drawing: sight.drawing, canvas: new MapCanvas({ map }, description, { subject, pick }) };
      fill(
        stage,
        shown.canvas.node,
        el("p.legend", tileLegend(map), swatch("figure", "stands here"), swatch("figure.unsure", "may be here")),
      );
    }
    shown.canvas.update({ figures: sight.people, pin });
    fill(pinCard, pinPanel(map, pin, sight.people, Boolean(festival)));
  };
  refresh();
  return [
    el("div.controls", placeMenus(place, festival), festival ? sceneField(festival, set) : momentFields(set)),
    el("div.explorer", stage, el("div.stack", pinCard, peopleCard)),
  ];
}

/** @type {(place: GameLocation) => Sight} */
function locationSight(place) {
  const date = chosenDate();
  const { people, unknown } = peopleIn(place.name, { date, time: chosenTime(), weather: setting("weather") });
  const festival = festivalOn(date);
  return {
    drawing: place.drawings.findLast(([from]) => from <= date)?.[1] ?? -1,
    people,
    notes: [
      place.note,
      festival?.scenes.length &&
        el("a", { href: link("map", { festival: festival.name }) }, `See who stands where at the ${festival.name}.`),
      "NPCs are shown single, at no hearts.",
      unknown.length > 0 && `Not shown, as their day is not known here: ${distinct(unknown).join(", ")}.`,
      !data.calendars.some((calendar) => calendar.untouched) &&
        "Villagers whom these mods leave alone are shown only with the game's own files.",
    ],
  };
}

/** @param {Festival} festival */
const chosenScene = (festival) => Math.min(wholeSetting("scene"), festival.scenes.length - 1);

/** @type {(festival: Festival) => Sight} */
function festivalSight(festival) {
  const scene = festival.scenes[chosenScene(festival)];
  return { drawing: scene.drawing, people: peopleAtFestival(scene), notes: [scene.note] };
}

/**
 * @param {GameLocation} place
 * @param {Festival | undefined} festival
 */
function placeMenus(place, festival) {
  /** @type {[string, string][]} */
  const places = data.locations.map(({ name }) => [name, name]);
  /** @type {[string, string][]} */
  const festivals = data.festivals.filter(({ scenes }) => scenes.length > 0).map(({ name, date }) => [name, `${name} (${dateName(date)})`]);
  /** @type {(name: string, options: [string, string][], current: string, choose: (value: string) => Settings) => HTMLElement} */
  const placeMenu = (name, options, current, choose) => {
    const select = menu(name, options, current, (value) => {
      // The view is made anew, and a reader who steps through the menu by keyboard must not lose it.
      addEventListener("hashchange", () => document.getElementById(select.id)?.focus(), { once: true });
      go(link("map", { ...choose(value), ...momentSettings() }));
    });
    select.id = `choose-${name}`;
    return field(name, select);
  };
  return [
    placeMenu("Location", festival ? [["", "None"], ...places] : places, festival ? "" : place.name, (location) => ({ location })),
    festivals.length > 0 &&
      placeMenu("Festival", [["", "None"], ...festivals], festival?.name ?? "", (name) => ({ location: place.name, festival: name })),
  ];
}

/**
 * @param {Festival} festival
 * @param {(changes: Settings) => void} set
 */
function sceneField(festival, set) {
  /** @type {[number, string][]} */
  const scenes = festival.scenes.map(({ title }, index) => [index, sentence(title)]);
  return field(
    "Year and phase",
    segments("Year and phase", scenes, chosenScene(festival), (scene) => set({ scene })),
  );
}

/** @param {(changes: Settings) => void} set */
function momentFields(set) {
  /** @param {number} time */
  const ticks = (time) => Math.floor(time / 100) * 6 + Math.floor((time % 100) / 10);
  const timeText = el("output", clock(chosenTime()));
  const slider = el("input", { type: "range", "aria-label": "Time", min: ticks(DAWN), max: ticks(LAST_TIME), value: ticks(chosenTime()) });
  slider.addEventListener("input", () => {
    const time = Math.floor(slider.valueAsNumber / 6) * 100 + (slider.valueAsNumber % 6) * 10;
    timeText.value = slider.ariaValueText = clock(time);
    set({ time });
  });
  /** @type {[string, string][]} */
  const days = DATES.map((date) => [dateID(date), `${dateName(date)}, ${WEEKDAYS[date % WEEKDAYS.length].slice(0, 3)}`]);
  /** @type {[string, HTMLElement][]} */
  const weathers = ["sun", "rain"].map((weather) => [weather, el("span.capital", weather)]);
  return [
    field(
      "Day",
      menu("Day", days, dateID(chosenDate()), (day) => set({ day })),
    ),
    field(
      "Weather",
      segments("Weather", weathers, setting("weather") || "sun", (weather) => set({ weather })),
    ),
    field("Time", el("div.slider.clock", slider, timeText)),
  ];
}

/**
 * @param {Sight} sight
 * @param {(tile: Tile) => void} seek
 */
function peopleList({ people, notes }, seek) {
  const rows = people
    .toSorted((a, b) => Number(b.sure) - Number(a.sure) || a.name.localeCompare(b.name))
    .map((person) =>
      el(
        "li",
        el(`i.swatch.figure.${person.sure ? "" : "unsure"}`),
        person.href ? el("a", { href: person.href }, person.name) : el("strong", person.name),
        el("button.key", { type: "button", title: "Show on the map", click: () => seek(person.tile) }, person.tile.join(", ")),
        person.note && el("span.aside", person.note),
      ),
    );
  const names = distinct(people.map((person) => person.name));
  return [
    el("h3", names.length > 0 ? `${count(names.length, "NPC")} here` : "Nobody known is here"),
    el("ul", rows),
    notes.map((note) => note && el("p.aside", note)),
  ];
}
