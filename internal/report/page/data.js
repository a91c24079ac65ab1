// Look-ups in the report's data. Every verdict in it was reached by schedlint itself.

const data = JSON.parse(document.getElementById("data").textContent);

const LEVELS = ["error", "warning", "note"];
const LEVEL_SIGNS = { error: "✕", warning: "!", note: "i" };
const BASE_GAME = -1;
// No hue is red, which is kept for faults.
const HUES = [150, 255, 70, 315, 195, 110, 285, 225, 170, 90];

const phrase = (index) => data.phrases[index ?? 0];
const packName = (pack) => (pack === BASE_GAME ? "Base game" : data.packs[pack].label);
const findingsAt = (indexes) => indexes.map((index) => data.findings[index]);
const worstLevel = (findings) => LEVELS.find((level) => findings.some((finding) => finding.level === level));
const expandRuns = (text) => text.replace(/(\d+)(\D)/g, (_, length, letter) => letter.repeat(length));

// link is the address of a view. Only the part after # changes, so it works in a file.
function link(view, parameters = {}) {
  return "#" + new URLSearchParams({ view, ...parameters });
}

function tint(node, index) {
  if (index !== BASE_GAME) {
    node.classList.add("tinted");
    node.style.setProperty("--hue", HUES[index % HUES.length]);
  }
  return node;
}

const packChip = (pack) => tint(el("span.chip", packName(pack)), pack);
const levelSign = (level) => el(`span.sign.${level}`, { role: "img", "aria-label": level }, LEVEL_SIGNS[level]);

// placeText leaves out the pack's folder where the pack is named beside it.
function placeText([file, line], pack = BASE_GAME) {
  const [whole, folder] = [`${data.files[file]}:${line}`, `${data.packs[pack]?.path}/`];
  return line > 0 && el("span.place", { title: whole }, whole.startsWith(folder) ? whole.slice(folder.length) : whole);
}

function levelCounts(findings) {
  return LEVELS.map((level) => {
    const n = findings.filter((finding) => finding.level === level).length;
    return n > 0 && el(`span.badge.${level}`, count(n, level));
  });
}

function npcNames() {
  return distinct([...data.calendars, ...data.assets].map((item) => item.npc).filter(Boolean)).sort();
}
