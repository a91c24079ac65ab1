// The merge: which keys the packs add, replace and remove, and each key's writes in order.

const CHANGES = ["added", "replaced", "removed"];

function keyList(keys, limit) {
  return [keys.slice(0, limit).map((key) => [el("code.key", key), " "]), keys.length > limit && el("span.muted", `and ${keys.length - limit} more`)];
}

const keysWith = (asset, change) => asset.entries.filter((entry) => entry.change === change).map((entry) => entry.key);

function changesView(shared) {
  if (data.assets.length === 0) return el("p.card.empty", "No pack changes a schedule, or anything that a schedule depends on.");
  const schedules = data.assets.filter((asset) => asset.schedule);
  return [
    schedules.length > 0 && el("section.glance",
      el("h2.heading", "Schedule keys at a glance"),
      el("p.lead", "Choose an NPC for their calendar, their lines and each key's writes."),
      table(["NPC", ...CHANGES.map(capital)], schedules.map((asset) => [
        el("a", { href: link("npc", { npc: asset.npc }) }, asset.name.split("/").at(-1)),
        ...CHANGES.map((change) => el(`div.keys.${change}`, keyList(keysWith(asset, change), 16))),
      ]))),
    shared.length > 0 && [el("h2.heading", "Data that schedules share"), shared.map((asset) => assetSection(asset, false))],
  ];
}

function assetSection(asset, open) {
  const counts = CHANGES.map((change) => {
    const n = keysWith(asset, change).length;
    return n > 0 && el(`span.badge.${change}`, `${n} ${change}`);
  });
  const isUntouched = (entry) => entry.change === "unchanged" && entry.writes.every((write) => write.action === "base");
  return folded(".card.asset", [el("h3", asset.name), counts], () => {
    const untouched = asset.entries.filter(isUntouched).map((entry) => entry.key);
    return [
      paged(asset.entries.filter((entry) => !isUntouched(entry)), (entry) => entryRow(asset, entry)),
      untouched.length > 0 && el("p.keys.untouched", el("span.muted", "As in the base game: "), keyList(untouched, 60)),
    ];
  }, open);
}

function entryRow(asset, entry) {
  const level = worstLevel(data.findings.filter((finding) => finding.asset === asset.name && finding.key === entry.key));
  return el("div.entry",
    el("div.entry-key", el("code.key", entry.key), level && levelSign(level), el(`span.change.${entry.change}`, entry.change)),
    el("ol.writes", entry.writes.map(writeRow)));
}

function writeRow(write) {
  const verb = { load: "loads it", edit: "edits it", delete: "removes it" }[write.action];
  return el(`li.write.${write.survives}`,
    el("p.origin", el(`span.badge.${write.survives}`, phrase(write.fate)), packChip(write.pack),
      verb && el("span", verb), placeText(write.place, write.pack)),
    write.when && el("p.condition", "when ", el("strong", phrase(write.when))),
    write.value && el("code.value", write.value.split(/(?<=\/)/).map((part) => el("span", part))));
}
