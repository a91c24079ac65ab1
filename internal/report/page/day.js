// The chosen day: its alternatives, the keys that it goes through, and its timeline.

const clock = (time) => (time === 0 ? "Start" : `${Math.trunc(time / 100)}:${String(Math.abs(time) % 100).padStart(2, "0")}`);

function showDay(panel, day) {
  const alternatives = alternativesOf(day);
  const body = el("div.plan");
  const show = (index) => {
    switches.alternative = index;
    fill(body, planDetails(alternatives[index]));
  };
  show(switches.alternative in alternatives ? switches.alternative : 0);

  const options = alternatives.map(({ plan, when, findings }, index) => {
    const level = worstLevel(findingsAt(findings));
    return [index, [tint(el("code.chip", planName(plan)), rulingPack(plan)), el("span", capital(when)), level && levelSign(level)]];
  });
  fill(panel,
    el("h3", dateName(switches.date), " ", el("span.muted", WEEKDAYS[switches.date % WEEKDAYS.length])),
    day.note && el("p.muted", phrase(day.note)),
    alternatives.length > 1 && el("div.alternatives", field("This day depends on", segments("Alternatives", options, switches.alternative, show))),
    body);
}

function planDetails({ plan, findings }) {
  return [
    plan.keys.length > 0 && el("ol.key-chain", plan.keys.map((use) =>
      el("li", el("span.muted", phrase(use.via) || "Key"), el("code.key", use.key), packChip(use.pack), placeText(use.place, use.pack)))),
    findingsAt(findings).map((finding) => el(`a.day-finding.${finding.level}`,
      { href: link("findings", { text: `${finding.place} ${finding.rule}` }) },
      finding.conflict ? conflictSign(finding.level) : levelSign(finding.level), el("span", capital(finding.message)))),
    plan.outcome && el(`p.outcome.${plan.failed ? "error" : ""}`, phrase(plan.outcome)),
    timeline(plan.stops.map((stop) => data.stops[stop]), findings.length > 0),
  ];
}

// The walk that goes wrong is open from the start, or else the longest.
// Trouble that no finding backs is unverified, accepted or somebody else's, so it raises no alarm.
function timeline(stops, reported) {
  const drawn = stops.filter((stop) => stop.legs.length > 0);
  const length = (stop) => expandRuns(data.legs[stop.legs.at(-1)].moves).length;
  const opened = drawn.find((stop) => stop.trouble) ?? drawn.sort((a, b) => length(b) - length(a))[0];
  return stops.length > 0 && el(`ol.timeline.${reported ? "error" : "unreported"}`, stops.map((stop) => {
    const summary = [
      el("span.time", clock(stop.time)),
      el("span.stop-text",
        stop.location ? el("span", el("strong", phrase(stop.location)), " ", el("span.muted", stop.tile.join(", "))) : el("em", "Place unknown"),
        el("span.details", stop.details.map(phrase).join(" · ")),
        stop.line && el("q", phrase(stop.line)),
        stop.trouble && el("span.trouble", phrase(stop.trouble), !reported && " This is not reported: it is unverified, accepted, or not the checked mods' doing.")),
    ];
    return el(`li.${stop.trouble ? "troubled" : ""}`,
      stop.legs.length > 0 ? folded(".stop", summary, () => walkFigure(stop.legs.map((leg) => data.legs[leg])), stop === opened) : el("div.stop", summary));
  }));
}
