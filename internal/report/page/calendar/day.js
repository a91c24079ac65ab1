// The chosen day: its festival, its alternatives, and the keys that it goes through.

import { link, remember, wholeSetting } from "../address.js";
import { conflictSign, data, findingsAt, levelSign, packChip, phrase, placeText, sentence, tint, worstLevel } from "../data.js";
import { el, field, fill, segments } from "../dom.js";
import { timeline } from "./timeline.js";
import { alternativesOf, chosenDate, dateName, festivalOn, planName, shortKey, WEEKDAYS } from "./year.js";

/**
 * @import {Child} from "../dom.js"
 * @import {Colouring} from "./calendar.js"
 * @import {Alternative, Day, Festival} from "../types.js"
 */

/**
 * @param {string} npc
 * @param {Day} day
 * @param {Colouring} colours
 */
export function dayPanel(npc, day, colours) {
  const date = chosenDate();
  const festival = festivalOn(date);
  const alternatives = alternativesOf(day);
  const [body, figure] = [el("div.plan"), el("div.day-map")];
  const chosen = () => (wholeSetting("alternative") < alternatives.length ? wholeSetting("alternative") : 0);
  const show = () => fill(body, planDetails(alternatives[chosen()]), timeline(alternatives[chosen()], figure));
  /** @param {number} alternative */
  const choose = (alternative) => {
    remember({ npc, alternative, stop: undefined, leg: undefined, camera: undefined });
    show();
  };
  show();
  /** @type {[number, Child][]} */
  const options = alternatives.map((alternative, index) => [index, alternativeLabel(alternative, colours)]);
  const text = el(
    "div.day-text",
    el("h3", dateName(date), " ", el("span.muted", WEEKDAYS[date % WEEKDAYS.length])),
    festival && festivalCard(npc, festival),
    day.only && el("p.muted", `${npc} follows this schedule only ${phrase(day.only)}.`),
    day.note && el("p.muted", phrase(day.note)),
    alternatives.length > 1 &&
      el("div.alternatives", field("This day depends on the save", segments("Alternatives", options, chosen(), choose))),
    body,
  );
  return [text, figure];
}

/**
 * @param {Alternative} alternative
 * @param {Colouring} colours
 */
function alternativeLabel({ plan, when, inFull, findings }, colours) {
  const level = worstLevel(findingsAt(findings));
  const key = plan.keys.at(-1)?.key ?? planName(plan);
  return [
    el("span.when", el("strong", sentence(when)), inFull && el("span.in-full", `In full: ${inFull}`)),
    tint(el("code.chip", { title: key }, shortKey(key)), colours.tint(plan)),
    level && levelSign(level),
  ];
}

/**
 * @param {string} npc
 * @param {Festival} festival
 */
function festivalCard(npc, festival) {
  const scenes = festival.scenes.map((scene, index) => {
    const spots = scene.spots.map((spot) => data.spots[spot]).filter((spot) => spot.npc === npc);
    const links = spots.map((spot, i) => [
      i > 0 && "; ",
      el("a", { href: link("map", { festival: festival.name, scene: index, pin: String(spot.tile) }) }, spot.tile.join(", ")),
      spot.when && el("span.muted", ` ${phrase(spot.when)}`),
    ]);
    return [el("dt", sentence(scene.title)), el("dd", links.length > 0 ? links : el("span.muted", "no spot"))];
  });
  return el(
    "div.festival-card",
    el("strong", el("span.flag", "⚑"), " ", festival.name),
    scenes.length > 0 ? el("dl", scenes) : el("p.muted", "Who stands where was not worked out."),
    el("p.muted", "The day below runs until the player goes to the festival."),
  );
}

/** @param {Alternative} alternative */
function planDetails({ plan, findings }) {
  const keys = plan.keys.map((use) =>
    el("li", el("span.muted", phrase(use.via) || "Key"), el("code.key", use.key), packChip(use.pack), placeText(use.place, use.pack)),
  );
  return [
    keys.length > 0 && el("ol.key-chain", keys),
    findings.map((index) => {
      const { level, conflict, message } = data.findings[index];
      const sign = conflict ? conflictSign(level) : levelSign(level);
      return el(`a.day-finding.${level}`, { href: link("findings", { finding: index }) }, sign, el("span", sentence(message)));
    }),
    plan.outcome && el(`p.outcome.${plan.failed && findings.length > 0 ? "error" : ""}`, phrase(plan.outcome)),
  ];
}
