// The four seasons, a cell for each day, and their legend.

import { BASE_GAME, conflictSign, data, findingsAt, LEVELS, levelSign, packName, tint, worstLevel } from "../data.js";
import { count, distinct, el } from "../dom.js";
import {
  alternativesOf,
  chosenDate,
  dateName,
  festivalOn,
  findingDays,
  planName,
  rulingPack,
  SEASON_LENGTH,
  SEASONS,
  shortKey,
  WEEKDAYS,
} from "./year.js";

/**
 * @import {Colouring} from "./calendar.js"
 * @import {Calendar, Day} from "../types.js"
 */

/** @type {Partial<Record<string, number>>} */
const DAY_STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7, PageUp: -SEASON_LENGTH, PageDown: SEASON_LENGTH };

/**
 * The grid is one tab stop; the arrow keys move through the days.
 * @param {Day[]} days
 * @param {Colouring} colours
 * @param {(date: number, clicked: boolean) => void} chosen
 */
export function yearGrid(days, colours, chosen) {
  const cells = days.map((day, date) => dayCell(day, date, colours));
  /** @param {number} current */
  const mark = (current) => {
    for (const [date, cell] of cells.entries()) {
      cell.ariaPressed = String(date === current);
      cell.tabIndex = date === current ? 0 : -1;
    }
  };
  /** @type {typeof chosen} */
  const choose = (date, clicked) => {
    mark(date);
    cells[date].focus();
    chosen(date, clicked);
  };
  for (const [date, cell] of cells.entries()) {
    cell.addEventListener("click", () => choose(date, true));
    cell.addEventListener("keydown", (event) => {
      const step = DAY_STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      if (cells[date + step]) choose(date + step, false);
    });
  }
  mark(chosenDate());
  return SEASONS.map((season, i) => {
    const weekdays = WEEKDAYS.map((weekday) => el("span.weekday", { "aria-hidden": true }, weekday.slice(0, 3)));
    return el("section.season", el("h3", season), el("div.days", weekdays, cells.slice(i * SEASON_LENGTH, (i + 1) * SEASON_LENGTH)));
  });
}

/**
 * A key on two lines, cut at an underscore and never within a word. A long word gets smaller letters.
 * @param {string} key
 */
function keyLines(key) {
  const [first, ...rest] = shortKey(key).split(/(?=_)/);
  return [first, rest.join("")].filter(Boolean).map((word) => {
    const line = el("span", word);
    line.style.setProperty("--letters", String(word.length));
    return line;
  });
}

/**
 * @param {Day} day
 * @param {number} date
 * @param {Colouring} colours
 */
function dayCell(day, date, colours) {
  const alternatives = alternativesOf(day);
  const [{ plan, findings: shown }] = alternatives;
  const findings = findingsAt(distinct(alternatives.flatMap((alternative) => alternative.findings)));
  const marks = [true, false].map((conflict) => {
    const level = worstLevel(findings.filter((finding) => finding.conflict === conflict));
    // A mark is hollow if its finding is only in an alternative that the cell does not show.
    const solid = findingsAt(shown).some((finding) => finding.level === level && finding.conflict === conflict);
    return (
      level && {
        word: conflict ? "conflict" : level,
        sign: el(solid ? "span" : "span.maybe", (conflict ? conflictSign : levelSign)(level)),
      }
    );
  });
  const others = alternatives.length - 1;
  const festival = festivalOn(date);
  const description = [
    `${dateName(date)}: ${festival ? `${festival.name}, or else ` : ""}${planName(plan)}`,
    plan.keys.length > 0 && `from ${packName(rulingPack(plan))}`,
    others > 0 && count(others, "alternative"),
    ...marks.map((mark) => mark?.word),
  ]
    .filter(Boolean)
    .join(", ");
  const cell = el(
    `button.day.${festival ? "festival" : plan.keys.length > 0 ? "" : "idle"}`,
    { type: "button", title: description, "aria-label": description },
    el("span.day-top", el("span.date", String((date % SEASON_LENGTH) + 1)), others > 0 && el("span.others", `+${others}`)),
    el("span.day-key", festival ? el("span.flag", "⚑") : keyLines(planName(plan))),
    el("span.day-signs", ...marks.map((mark) => mark?.sign)),
  );
  return festival ? cell : tint(cell, colours.tint(plan));
}

/**
 * @param {Calendar} calendar
 * @param {Day[]} days
 * @param {Colouring} colours
 */
export function yearLegend(calendar, days, colours) {
  const ruled = days.map((day) => alternativesOf(day)[0].plan).filter((plan) => plan.keys.length > 0);
  const shown = distinct(days.flatMap(alternativesOf).flatMap((alternative) => alternative.findings));
  const marks = findingsAt(shown);
  const conflict = worstLevel(marks.filter((finding) => finding.conflict));
  const inAlternative = days
    .map(alternativesOf)
    .flatMap(([first, ...rest]) => rest.flatMap((other) => other.findings).filter((finding) => !first.findings.includes(finding)));
  const hollow = worstLevel(findingsAt(inAlternative));
  const packs = distinct(ruled.map(rulingPack)).sort((a, b) => a - b);
  return [
    packs.map((pack) => {
      const name = colours.byMod || pack === BASE_GAME ? tint(el("span.chip", packName(pack)), pack) : el("strong", packName(pack));
      return el("span", name, count(ruled.filter((plan) => rulingPack(plan) === pack).length, "day"));
    }),
    data.festivals.length > 0 && el("span", el("span.flag", "⚑"), "festival"),
    LEVELS.map((level) => marks.some((finding) => !finding.conflict && finding.level === level) && el("span", levelSign(level), level)),
    conflict && el("span", conflictSign(conflict), "conflict"),
    days.some((day) => day.alternatives.length > 1) && el("span", el("span.others", "+1"), "depends on other conditions"),
    hollow && el("span.maybe", levelSign(hollow), "only under those"),
    findingsElsewhere(calendar, shown),
  ];
}

/**
 * Links to the findings that the switches hide, so that a calm year does not mislead.
 * @param {Calendar} calendar
 * @param {number[]} shown
 */
function findingsElsewhere(calendar, shown) {
  const hidden = [...findingDays(calendar)].filter(([finding]) => !shown.includes(finding)).sort(([a], [b]) => a - b);
  if (hidden.length === 0) return undefined;
  const [[worst, href]] = hidden;
  return el("a.elsewhere", { href }, levelSign(data.findings[worst].level), `${count(hidden.length, "finding")} under other switches`);
}
