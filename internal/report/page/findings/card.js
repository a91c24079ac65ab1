// One finding, with its excerpt, its effect and its other places.

import { folded } from "../address.js";
import { dayOfFinding } from "../calendar/year.js";
import { BASE_GAME, breakAtSlashes, data, levelSign, packChip, placeText, sentence } from "../data.js";
import { count, el } from "../dom.js";

/**
 * @import {Child} from "../dom.js"
 * @import {Finding, Related} from "../types.js"
 */

/** @param {Finding} finding */
export function findingCard(finding) {
  /** @type {(name: string, ...content: Child[]) => Child} */
  const row = (name, ...content) => content.some(Boolean) && [el("dt", name), el("dd", content)];
  const { excerpt } = finding;
  const summary = data.rules.find((rule) => rule.id === finding.rule)?.summary;
  const day = dayOfFinding(data.findings.indexOf(finding));
  return el(
    `article.card.finding.${finding.level}`,
    el("h2", levelSign(finding.level), el("span", sentence(finding.message))),
    el(
      "p.origin",
      finding.pack !== BASE_GAME && packChip(finding.pack),
      el("span.place", breakAtSlashes(finding.place)),
      el("span.rule", { title: summary }, finding.rule),
    ),
    excerpt &&
      el(
        "pre.excerpt",
        el("span.line-number", String(excerpt.line)),
        el("code", excerpt.before.trimStart(), el("mark", excerpt.marked), excerpt.after),
      ),
    el(
      "dl",
      row("In the game", sentence(finding.effect)),
      row("When", sentence(finding.when), finding.flags && el("code.flags", finding.flags)),
      row(
        "To fix it",
        sentence(finding.help),
        finding.fixable && el("span.aside", el("code", "schedlint check --fix"), " can do this for you."),
      ),
      row("Also here", finding.related.length > 0 && otherPlaces(finding)),
    ),
    day && el("a.onward", { href: day }, "See that day in the calendar"),
  );
}

/** @param {Related} item */
export const relatedLine = (item) => el("p", sentence(item.message), " ", placeText(item.place));

/** @param {Finding} finding */
function otherPlaces(finding) {
  const { related } = finding;
  if (related.length <= 4) return related.map(relatedLine);
  const rest = related.slice(3);
  return [related.slice(0, 3).map(relatedLine), folded(finding.place, count(rest.length, "more place"), () => rest.map(relatedLine))];
}
