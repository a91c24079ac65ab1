// The frame of the page: the verdict, the tabs and the view that the address names.

function views() {
  const shared = data.assets.filter((asset) => !asset.npc);
  return [
    { id: "findings", title: "Findings", size: data.findings.length, show: findingsView },
    { id: "npc", title: "Calendars", size: npcNames().length, show: npcView },
    { id: "changes", title: "Changes", size: data.assets.length, show: () => changesView(shared) },
    { id: "mods", title: "Mods", size: data.packs.length, show: modsView },
  ];
}

function showView() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const all = views();
  const current = all.find((view) => view.id === parameters.get("view")) ?? all[0];
  fill(byId("tabs"), all.map((view) =>
    el("a", { href: link(view.id), "aria-current": view === current ? "page" : undefined }, view.title, el("span.size", String(view.size)))));
  fill(byId("view"), current.show(parameters));
}

function setUpTheme() {
  const apply = (dark) => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    byId("theme").textContent = dark ? "Light" : "Dark";
    byId("theme").setAttribute("aria-label", `Use the ${dark ? "light" : "dark"} theme`);
    for (const canvas of document.querySelectorAll("canvas")) canvas.dispatchEvent(new Event("repaint"));
  };
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.addEventListener("change", () => apply(system.matches));
  byId("theme").addEventListener("click", () => apply(document.documentElement.dataset.theme !== "dark"));
  apply(system.matches);
}

document.addEventListener("DOMContentLoaded", () => {
  const level = worstLevel(data.findings);
  byId("seal").classList.add(level ?? "clean");
  byId("seal").textContent = LEVEL_SIGNS[level] ?? "✓";
  const checked = data.packs.filter((pack) => pack.checked).map((pack) => pack.label);
  const subject = checked.slice(0, 3).join(", ") + (checked.length > 3 ? ` and ${checked.length - 3} more` : "");
  byId("subject").textContent = subject ? `Schedule report for ${subject}` : "Schedule report";
  fill(byId("about"), [...data.about, `Written by schedlint ${data.tool}`].map((line) => el("p", line)));

  setUpTheme();
  showView();
  addEventListener("hashchange", () => {
    showView();
    byId("view").focus({ preventScroll: true });
    scrollTo(0, 0);
  });
});
