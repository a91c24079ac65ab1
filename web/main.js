// The site: takes folders and zips, checks them, and shows the report.

import { byId, el, fill } from "./dom.js";
import { acceptDrops } from "./drops.js";
import { check, prepare } from "./engine.js";
import { sourceRow } from "./list.js";
import { chosenSources, droppedSources, EXAMPLE, exampleSource, folderOf, requestFor } from "./sources.js";
import { clearPages, showPages } from "./viewer.js";

/** @import {Source} from "./sources.js" */

/** @type {Source[]} */
let sources = [];
/** @type {AbortController | undefined} */
let running;

/** @type {(tone: "error" | "warning" | "note", text: string) => HTMLElement} */
const notice = (tone, text) => el(`p.notice.${tone}`, el("span", text));

/** @param {"start" | "busy" | "idle"} state */
function showState(state) {
  document.body.dataset.state = state;
  const focused = document.activeElement?.ariaLabel;
  const rows = sources.map((source) => {
    /** @param {Partial<Source>} changes */
    const change = (changes) => {
      Object.assign(source, changes);
      run(false);
    };
    return sourceRow(source, change, () => {
      sources = sources.filter((other) => other !== source);
      run(false);
    });
  });
  const controls = [...fill(byId("sources"), rows).querySelectorAll("select")];
  controls.find((control) => control.ariaLabel === focused)?.focus();
}

/** @param {boolean} keepView Whether the new report opens where the last was left. */
async function run(keepView) {
  running?.abort();
  // An earlier report would be taken for the answer.
  clearPages(keepView);
  fill(byId("messages"));
  if (!sources.some(({ role }) => role === "mine")) {
    fill(byId("messages"), sources.length > 0 && notice("note", 'Now add the mod to check, or mark one as "Mine".'));
    showState(sources.length > 0 ? "idle" : "start");
    return;
  }
  running = new AbortController();
  const { signal } = running;
  /** @param {string} step */
  const progress = (step) => {
    if (!signal.aborted) byId("step").textContent = `${step}…`;
  };
  showState("busy");
  progress("Listing the files");
  try {
    const reply = await check(await requestFor(sources, progress, signal), progress, signal);
    fill(byId("messages"), ...reply.errors.map((text) => notice("error", text)), ...reply.notices.map((text) => notice("warning", text)));
    if (reply.errors.length === 0) {
      notePacks(reply.packs);
      showPages(reply);
    }
  } catch (error) {
    if (signal.aborted) return;
    fill(byId("messages"), notice("error", error instanceof Error ? error.message : String(error)));
  }
  showState("idle");
}

/** @param {import("./messages.js").Pack[]} packs */
function notePacks(packs) {
  for (const source of sources) {
    const folder = folderOf(source, sources);
    const own = packs.filter(({ path }) => path.startsWith(`${folder}${source.name}/`) && !path.includes(".zip/"));
    source.packs = own.map(({ name, path }) => ({ name, path: path.slice(folder.length) })).sort((a, b) => a.name.localeCompare(b.name));
  }
}

/** @param {Source[]} added */
function add(added) {
  if (added.length === 0) return;
  sources = sources.filter(({ name }) => name !== EXAMPLE); // it has done its job
  let keepView = true;
  for (const source of added) {
    // The same name again is the same mod after an edit, unless the earlier one is kept as the old version.
    const earlier = sources.find(({ name, role }) => name === source.name && role !== "old");
    if (earlier) Object.assign(earlier, { list: source.list, isSnapshot: source.isSnapshot, isFolder: source.isFolder });
    else sources.push(source);
    keepView &&= Boolean(earlier);
  }
  run(keepView);
}

function checkAgain() {
  const chosen = sources.find(({ role, isSnapshot }) => role === "mine" && isSnapshot);
  if (!chosen) return run(true);
  fill(
    byId("messages"),
    notice("note", `Choose ${chosen.name} again, so that the browser shows its edits. What you drop needs no choosing.`),
  );
  byId(chosen.isFolder ? "folder-input" : "zip-input").click();
}

function cancel() {
  running?.abort();
  fill(byId("messages"), notice("note", "The check was cancelled."));
  showState("idle");
}

for (const kind of ["folder", "zip"]) {
  const input = /** @type {HTMLInputElement} */ (byId(`${kind}-input`));
  input.addEventListener("change", () => {
    add(chosenSources([...(input.files ?? [])]));
    input.value = ""; // so that the same choice counts again
  });
  for (const id of [`choose-${kind}`, `add-${kind}`]) byId(id).addEventListener("click", () => input.click());
}
byId("example").addEventListener("click", () => add([exampleSource()]));
byId("again").addEventListener("click", checkAgain);
byId("cancel").addEventListener("click", cancel);
acceptDrops((transfer) => add(droppedSources(transfer)));
prepare().catch((error) => fill(byId("messages"), notice("error", error.message)));
