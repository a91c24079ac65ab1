// The findings, their filters, and what could not be checked.

function findingsView(parameters) {
  if (data.findings.length === 0) {
    return [
      el("section.card.all-clear",
        el("h2", "Nothing to fix"),
        el("p", data.unverified.length > 0
          ? "No fault was found in what could be checked. The rest is listed below."
          : "No fault was found in these schedules."),
        npcNames().length > 0 && el("a.button", { href: link("npc") }, "See the calendars")),
      unverifiedSection(),
    ];
  }

  const filter = Object.fromEntries(["level", "mod", "npc", "text"].map((name) => [name, parameters.get(name) ?? ""]));
  const list = el("div", { id: "findings" });
  const status = el("p.status", { role: "status" });
  const refresh = () => {
    const shown = data.findings.filter((finding) => passes(finding, filter));
    status.textContent = shown.length === data.findings.length ? "" : `Showing ${shown.length} of ${data.findings.length}`;
    fill(list, shown.length > 0 ? paged(shown, findingCard) : el("p.card.empty", "No finding matches these filters."));
  };
  const set = (name, value) => {
    filter[name] = value;
    history.replaceState(null, "", link("findings", filter));
    refresh();
  };
  const menu = (name, title, options) => {
    const select = el("select", { id: `filter-${name}`, "aria-label": title, change: () => set(name, select.value) },
      [["", "All"], ...options].map(([value, label]) => el("option", { value }, label)));
    select.value = filter[name];
    return field(title, select);
  };

  const levels = LEVELS.map((level) => [level, data.findings.filter((finding) => finding.level === level).length])
    .filter(([, n]) => n > 0).map(([level, n]) => [level, count(n, level)]);
  const packs = distinct(data.findings.flatMap(partiesOf)).filter((pack) => pack !== BASE_GAME).sort((a, b) => a - b);
  const npcs = distinct(data.findings.map((finding) => finding.npc).filter(Boolean)).sort();
  refresh();
  return [
    el("div.controls",
      field("Level", segments("Level", [["", "All"], ...levels], filter.level, (level) => set("level", level))),
      menu("mod", "Mod", packs.map((pack) => [pack, packName(pack)])),
      menu("npc", "NPC", npcs.map((npc) => [npc, npc])),
      field("Search", el("input", {
        id: "filter-text", type: "search", "aria-label": "Search", placeholder: "A key, a place, a file…", value: filter.text,
        input: (event) => set("text", event.target.value),
      })),
      status),
    list,
    unverifiedSection(),
  ];
}

const partiesOf = (finding) => [finding.pack, ...finding.related.map((related) => related.pack)];

function passes(finding, filter) {
  const { message, effect, when, help, rule, place, key, npc, excerpt } = finding;
  const text = [message, effect, when, help, rule, place, key, npc, excerpt && excerpt.before + excerpt.marked + excerpt.after]
    .join("\n").toLowerCase();
  return (!filter.level || finding.level === filter.level)
    && (!filter.mod || partiesOf(finding).includes(Number(filter.mod)))
    && (!filter.npc || npc === filter.npc)
    && filter.text.toLowerCase().split(/\s+/).every((word) => text.includes(word));
}

function findingCard(finding) {
  const row = (name, ...content) => content[0] && [el("dt", name), el("dd", content)];
  const { excerpt } = finding;
  const summary = data.rules.find((rule) => rule.id === finding.rule)?.summary;
  const index = data.findings.indexOf(finding);
  return el(`article.card.finding.${finding.level}`,
    el("h2", levelSign(finding.level), el("span", capital(finding.message))),
    el("p.origin", finding.pack !== BASE_GAME && packChip(finding.pack), el("span.place", finding.place),
      el("span.rule", { title: summary }, finding.rule)),
    excerpt && el("pre.excerpt", el("span.line-number", String(excerpt.line)),
      el("code", excerpt.before.trimStart(), el("mark", excerpt.marked), excerpt.after)),
    el("dl",
      row("In the game", capital(finding.effect)),
      row("When", capital(finding.when), finding.flags && el("code.flags", finding.flags)),
      row("To fix it", capital(finding.help), finding.fixable && el("span.aside", el("code", "schedlint check --fix"), " can do this for you.")),
      row("Also here", finding.related.length > 0 && relatedList(finding.related))),
    daysWithFindings().has(index) && el("a.onward", { href: link("npc", { finding: index }) }, "See that day in the calendar"));
}

function relatedList(related) {
  const list = (items) => el("ul.related", items.map((item) => el("li", capital(item.message), " ", placeText(item.place))));
  return related.length <= 4 ? list(related)
    : [list(related.slice(0, 3)), folded("", count(related.length - 3, "more place"), () => list(related.slice(3)))];
}

function unverifiedSection() {
  return data.unverified.length > 0 && el("section", { id: "unverified" },
    el("h2.heading", "Unverified"),
    el("p.lead", "These are not faults: there was too little data to check them."),
    el("div.stack", data.unverified.map((group) => el("div.card.padded",
      el("p", capital(group.remedy)),
      el("p.keys", keyList(group.names, 40)),
      folded("", count(group.items.length, "place"), () => paged(group.items, (item) => el("p", capital(item.message), " ", placeText(item.place))))))));
}
