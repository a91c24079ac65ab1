// One NPC's year: the list of NPCs, the switches and the four seasons.

const SEASONS = ["Spring", "Summer", "Fall", "Winter"];
const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const SEASON_LENGTH = 28;

// The switches keep their positions from one NPC to the next.
const switches = { weather: "", married: false, hearts: 0, date: 0, alternative: 0 };

const dateName = (date) => `${SEASONS[Math.floor(date / SEASON_LENGTH)]} ${date % SEASON_LENGTH + 1}`;
const dayIndexes = (year) => year.seasons.flatMap((season) => data.seasons[season]);
const planName = (plan) => plan.keys[0]?.key ?? plan.label;
const rulingPack = (plan) => plan.keys[0]?.pack ?? BASE_GAME;

function alternativesOf(day) {
  return day.alternatives.map(([plan, when, ...findings]) => ({ plan: data.plans[plan], when: phrase(when), findings }));
}

// daysWithFindings maps a finding to the first calendar day that shows it.
let foundDays;
function daysWithFindings() {
  if (foundDays) return foundDays;
  foundDays = new Map();
  const seen = new Set();
  for (const calendar of data.calendars) {
    for (const year of calendar.years) {
      dayIndexes(year).forEach((day, date) => {
        if (seen.has(day)) return;
        seen.add(day);
        data.days[day].alternatives.forEach(([, , ...findings], alternative) => {
          const position = { weather: year.weather, married: year.married, hearts: year.hearts[0], date, alternative };
          for (const finding of findings) {
            if (!foundDays.has(finding)) foundDays.set(finding, { calendar, position });
          }
        });
      });
    }
  }
  return foundDays;
}

function npcView(parameters) {
  const names = npcNames();
  if (names.length === 0) return el("p.card.empty", "No pack changes an NPC's schedule.");
  const found = parameters.has("finding") ? daysWithFindings().get(Number(parameters.get("finding"))) : undefined;
  Object.assign(switches, found?.position ?? { alternative: 0 });
  const wanted = [found?.calendar.npc, parameters.get("npc"), ...data.findings.map((finding) => finding.npc), ...data.calendars.map((c) => c.npc)];
  const npc = wanted.find((name) => names.includes(name)) ?? names[0];

  const calendars = data.calendars.filter((calendar) => calendar.npc === npc);
  const findings = data.findings.filter((finding) => finding.npc === npc);
  const assets = data.assets.filter((asset) => asset.npc === npc);
  return el("div.npc-layout", npcList(names, npc), el("div.npc",
    el("div.npc-title", el("h2", npc), findings.length > 0 && el("a", { href: link("findings", { npc }) }, levelCounts(findings))),
    calendars.map((calendar) => [calendars.length > 1 && el("h3.heading", calendar.asset), calendarSection(calendar)]),
    assets.map((asset) => assetSection(asset, asset.schedule))));
}

function npcList(names, current) {
  const links = names.map((npc) => {
    const level = worstLevel(data.findings.filter((finding) => finding.npc === npc));
    return el("a", { href: link("npc", { npc }), "aria-current": npc === current ? "page" : undefined, tabindex: npc === current ? 0 : -1 },
      el("span", npc), level && levelSign(level));
  });
  const list = el("nav.npc-list", { "aria-label": "NPCs", keydown: (event) => {
    const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    links[links.indexOf(event.target) + step]?.focus();
  } }, links);
  requestAnimationFrame(() => {
    const chosen = links[names.indexOf(current)];
    list.scrollTo(chosen.offsetLeft - list.clientWidth / 2, chosen.offsetTop - list.clientHeight / 2);
  });
  return list;
}

// chooseYear finds the year nearest to the switches, and moves them to it: not every NPC can marry.
function chooseYear(calendar) {
  let years = calendar.years;
  for (const name of ["weather", "married"]) {
    if (!years.some((year) => year[name] === switches[name])) switches[name] = years[0][name];
    years = years.filter((year) => year[name] === switches[name]);
  }
  const range = [years[0].hearts[0], years.at(-1).hearts[1]];
  switches.hearts = Math.min(Math.max(switches.hearts, range[0]), range[1]);
  return { range, days: dayIndexes(years.find((year) => year.hearts[1] >= switches.hearts)).map((day) => data.days[day]) };
}

function calendarSection(calendar) {
  const grid = el("div.year");
  const legend = el("div.legend");
  const panel = el("section.card.day-panel", { "aria-label": "The chosen day" });
  const heartsText = el("output");
  const hearts = el("input", { type: "range", "aria-label": "Hearts", input: () => set("hearts", Number(hearts.value)) });
  const used = calendar.years.flatMap(dayIndexes);
  const plans = distinct(distinct(used).flatMap((day) => alternativesOf(data.days[day]).map(({ plan }) => plan)));
  const packs = distinct(plans.map(rulingPack)).filter((pack) => pack !== BASE_GAME);
  const keys = distinct(plans.filter((plan) => rulingPack(plan) !== BASE_GAME).map(planName));
  let colourBy = packs.length > 1 ? "mod" : "key";

  const refresh = () => {
    const { range, days } = chooseYear(calendar);
    [hearts.min, hearts.max] = range;
    hearts.value = heartsText.value = switches.hearts;
    const colour = (plan) => (colourBy === "mod" || rulingPack(plan) === BASE_GAME ? rulingPack(plan) : keys.indexOf(planName(plan)));
    fill(grid, yearGrid(days, colour, () => showDay(panel, days[switches.date]), () => {
      // In a narrow window the panel is below all four seasons; in a wide one its top may have scrolled away.
      const { top } = panel.getBoundingClientRect();
      if (top < 0 || top > innerHeight - 100) panel.scrollIntoView();
    }));
    fill(legend, legendItems(days, colourBy), findingsElsewhere(calendar, days));
    showDay(panel, days[switches.date]);
  };
  const set = (name, value) => {
    Object.assign(switches, { [name]: value, alternative: 0 });
    refresh();
  };
  refresh();

  const options = (name, label) => distinct(calendar.years.map((year) => year[name])).map((value) => [value, label(value)]);
  return el("section.calendar",
    el("div.controls",
      field("Weather", segments("Weather", options("weather", capital), switches.weather, (value) => set("weather", value))),
      field("Marriage", segments("Marriage", options("married", (is) => (is ? "Married" : "Single")), switches.married, (value) => set("married", value))),
      field("Hearts", el("div.hearts", hearts, heartsText)),
      field("Colour by", segments("Colour by", [["key", "Key"], ["mod", "Mod"]], colourBy, (value) => {
        colourBy = value;
        refresh();
      }))),
    el("div.year-and-day", el("div.year-column", grid, legend), panel));
}

// yearGrid is one tab stop; the arrow keys move through the days.
function yearGrid(days, colour, showChosen, bringIntoView) {
  const mark = () => cells.forEach((cell, date) => {
    cell.setAttribute("aria-pressed", date === switches.date);
    cell.tabIndex = date === switches.date ? 0 : -1;
  });
  const choose = (date) => {
    Object.assign(switches, { date, alternative: 0 });
    mark();
    cells[date].focus();
    showChosen();
  };
  const cells = days.map((day, date) => dayCell(day, date, colour, {
    click: () => {
      choose(date);
      bringIntoView();
    },
    keydown: (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7, PageUp: -SEASON_LENGTH, PageDown: SEASON_LENGTH }[event.key];
      if (!step) return;
      event.preventDefault();
      if (cells[date + step]) choose(date + step);
    },
  }));
  mark();
  return SEASONS.map((season, i) => el("section.season", el("h3", season), el("div.days",
    WEEKDAYS.map((weekday) => el("span.weekday", { "aria-hidden": true }, weekday.slice(0, 3))),
    cells.slice(i * SEASON_LENGTH, (i + 1) * SEASON_LENGTH))));
}

function dayCell(day, date, colour, events) {
  const alternatives = alternativesOf(day);
  const { plan } = alternatives[0];
  const findings = findingsAt(distinct(alternatives.flatMap((alternative) => alternative.findings)));
  const level = worstLevel(findings.filter((finding) => !finding.conflict));
  const conflict = worstLevel(findings.filter((finding) => finding.conflict));
  // A mark is hollow if its finding is only in an alternative that the cell does not show.
  const mark = (sign, worst, isConflict) => {
    const shown = findingsAt(alternatives[0].findings).some((finding) => finding.level === worst && finding.conflict === isConflict);
    return el(shown ? "span" : "span.maybe", sign(worst));
  };
  const others = alternatives.length - 1;
  const description = [
    `${dateName(date)}: ${planName(plan)}`, plan.keys.length > 0 && `from ${packName(rulingPack(plan))}`,
    others > 0 && count(others, "alternative"), level, conflict && "conflict",
  ].filter(Boolean).join(", ");
  return tint(el(`button.day.${plan.keys.length > 0 ? "" : "idle"}`,
    { type: "button", title: description, "aria-label": description, ...events },
    el("span.day-top", el("span.date", String(date % SEASON_LENGTH + 1)), others > 0 && el("span.others", `+${others}`)),
    el("span.day-key", planName(plan).split(/(?<=_)/).map((part) => [part, el("wbr")])),
    el("span.day-signs", conflict && mark(conflictSign, conflict, true), level && mark(levelSign, level, false))), colour(plan));
}

const conflictSign = (level) => el(`span.sign.conflict.${level}`, { role: "img", "aria-label": "conflict" }, "⇄");

// findingsElsewhere links to the findings that the switches hide, so that a calm year does not mislead.
function findingsElsewhere(calendar, days) {
  const shown = new Set(days.flatMap(alternativesOf).flatMap((alternative) => alternative.findings));
  const hidden = [...daysWithFindings()].filter(([index, found]) => found.calendar === calendar && !shown.has(index)).map(([index]) => index);
  const worst = Math.min(...hidden);
  return hidden.length > 0 && el("a.elsewhere", {
    href: link("npc", { finding: worst }),
    click: (event) => event.currentTarget.hash === location.hash && showView(), // the address does not change, so no event follows
  }, levelSign(data.findings[worst].level), `${count(hidden.length, "finding")} under other switches`);
}

function legendItems(days, colourBy) {
  const ruled = days.map((day) => alternativesOf(day)[0].plan).filter((plan) => plan.keys.length > 0).map(rulingPack);
  const marks = days.flatMap(alternativesOf).flatMap((alternative) => findingsAt(alternative.findings));
  const conflict = worstLevel(marks.filter((finding) => finding.conflict));
  const inAlternative = worstLevel(findingsAt(days.map(alternativesOf).flatMap(([first, ...rest]) =>
    rest.flatMap((other) => other.findings).filter((finding) => !first.findings.includes(finding)))));
  return [
    distinct(ruled).sort((a, b) => a - b).map((pack) => el("span",
      colourBy === "mod" || pack === BASE_GAME ? packChip(pack) : el("strong", packName(pack)), count(ruled.filter((other) => other === pack).length, "day"))),
    LEVELS.map((level) => marks.some((finding) => !finding.conflict && finding.level === level) && el("span", levelSign(level), level)),
    conflict && el("span", conflictSign(conflict), "conflict"),
    days.some((day) => day.alternatives.length > 1) && el("span", el("span.others", "+1"), "depends on other conditions"),
    inAlternative && el("span.maybe", levelSign(inAlternative), "only under those"),
  ];
}
