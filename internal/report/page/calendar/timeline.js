// A day's stops in order. Choosing one draws the walk to it.

import { remember, setting, wholeSetting } from "../address.js";
import { data, findingsAt, phrase, worstLevel } from "../data.js";
import { el, fill } from "../dom.js";
import { walkFigure } from "../map/walk.js";
import { clock } from "./year.js";

/** @import {Alternative, Level, Stop} from "../types.js" */

/**
 * @param {Alternative} alternative
 * @param {HTMLElement} figure Where the walk is drawn.
 */
export function timeline({ plan, findings }, figure) {
  const stops = plan.stops.map((stop) => data.stops[stop]);
  // Trouble that no finding backs is unverified, accepted or somebody else's, so it raises no alarm.
  /** @param {Stop} stop */
  const levelOf = (stop) => worstLevel(findingsAt(findings.filter((finding) => stop.findings?.includes(finding))));
  const rows = stops.map((stop) => stopRow(stop, levelOf(stop)));
  /** @param {Stop | undefined} shown */
  const draw = (shown) => {
    for (const [i, row] of rows.entries()) if (row instanceof HTMLButtonElement) row.ariaPressed = String(stops[i] === shown);
    fill(figure, shown && walkFigure(shown, levelOf(shown)));
  };
  for (const [index, row] of rows.entries()) {
    if (!(row instanceof HTMLButtonElement)) continue;
    row.addEventListener("click", () => {
      remember({ stop: index, leg: undefined, camera: undefined });
      draw(stops[index]);
      figure.scrollIntoView({ block: "nearest" });
    });
  }
  const walks = stops.filter((stop) => stop.legs.length > 0);
  /** @param {Stop} stop */
  const hasSteps = (stop) => stop.legs.some((leg) => data.legs[leg].moves);
  const asked = setting("stop") && walks.find((stop) => stop === stops[wholeSetting("stop")]);
  draw(asked || (walks.find(levelOf) ?? walks.find((stop) => stop.trouble) ?? walks.find(hasSteps) ?? walks[0]));
  return rows.length > 0 && el("ol.timeline", ...rows.map((row) => el("li", row)));
}

/**
 * @param {Stop} stop
 * @param {Level | undefined} level
 */
function stopRow(stop, level) {
  const tone = stop.trouble ? `troubled.${level ?? "unreported"}` : "";
  const place = stop.location
    ? el("span", el("strong", phrase(stop.location)), " ", el("span.muted.tile", stop.tile.join(", ")))
    : el("em", "Place unknown");
  const content = [
    el("span.time", stop.time === 0 ? "Start" : clock(stop.time)),
    el(
      "span.stop-text",
      place,
      el("span.details", stop.details.map(phrase).join(" · ")),
      stop.line?.map((box) => el("q", phrase(box))),
      stop.trouble &&
        el(
          "span.trouble",
          phrase(stop.trouble),
          !level && " Not reported here: it has an earlier cause, or is unverified, accepted or another mod's.",
        ),
    ),
  ];
  return stop.legs.length > 0 ? el(`button.stop.${tone}`, { type: "button" }, content) : el(`div.stop.${tone}`, content);
}
