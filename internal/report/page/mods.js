// The table of mods against mods, and the load order.

// Past this many mods a grid is too wide to read, and the list of pairs says the same.
const GRID_MODS = 8;

function modsView() {
  const rivals = distinct(data.rivalries.flatMap((rivalry) => rivalry.packs)).sort((a, b) => a - b);
  return [
    el("h2.heading", "Mods against mods"),
    data.rivalries.length === 0
      ? el("p.lead", data.packs.length > 1 ? "These mods do not get in each other's way." : "There is only one mod here. Check it together with others to find conflicts.")
      : [rivals.length <= GRID_MODS && rivalryGrid(rivals), paged(data.rivalries, rivalryDetails)],
    el("h2.heading", "Load order"),
    el("p.lead", "Where two edits have the same priority, the later mod wins."),
    table(["", "Mod", "ID", "Version", "Folder", "Findings"], data.packs.map((pack, index) => {
      const findings = data.findings.filter((finding) => partiesOf(finding).includes(index));
      return [
        String(index + 1), [packChip(index), !pack.checked && el("span.aside", "merged, not checked")],
        el("code", pack.id), pack.version, el("span.place", pack.path),
        findings.length > 0 ? el("a.counts", { href: link("findings", { mod: index }) }, levelCounts(findings)) : el("span.muted", "none"),
      ];
    })),
  ];
}

function rivalryGrid(packs) {
  const cell = (a, b) => {
    const rivalry = data.rivalries.find((pair) => a !== b && pair.packs.includes(a) && pair.packs.includes(b));
    return rivalry ? el("span.counts", levelCounts(findingsAt(rivalry.findings))) : el("span.muted", a === b ? "" : "none");
  };
  return el("div.grid", table(["", ...packs.map(packChip)], packs.map((a) => [packChip(a), ...packs.map((b) => cell(a, b))])));
}

function rivalryDetails({ packs, npcs, findings }) {
  const summary = [packChip(packs[0]), "against", packChip(packs[1]), levelCounts(findingsAt(findings)), el("span.muted", npcs.join(", "))];
  return folded(".card.rivalry", summary, () => paged(findingsAt(findings), findingCard), data.rivalries.length === 1);
}
