// Runs the engine away from the page, which so stays alive and can end it at any time.

import "./wasm_exec.js";

/**
 * @import {FromWorker, Reply, Request, ToWorker} from "../messages.js"
 * @typedef {object} Host What cmd/wasm calls.
 * @property {(index: number, offset: number, length: number) => Uint8Array | string} read A text says why it failed.
 * @property {(step: string) => void} progress
 * @property {(reply: string, report: string, diff: string) => void} finish
 * @typedef {object} GoGlobals
 * @property {new () => {importObject: WebAssembly.Imports, run: (instance: WebAssembly.Instance) => Promise<void>}} Go
 * @property {(request: string, host: Host) => void} schedlintCheck
 */

const scope = /** @type {DedicatedWorkerGlobalScope & GoGlobals} */ (/** @type {unknown} */ (self));
const REPORTED_READS = 50;

/** @param {FromWorker} message */
const send = (message) => scope.postMessage(message);

/** @param {WebAssembly.Module} module */
async function start(module) {
  const go = new scope.Go();
  // The program ends only if it runs out of memory or stack.
  go.run(await WebAssembly.instantiate(module, go.importObject)).finally(() => send({ kind: "stopped" }));
}

/**
 * @param {Request} request
 * @param {(step: string) => void} tell
 * @returns {Promise<Reply>}
 */
function check({ files, ...rest }, tell) {
  const reader = new FileReaderSync();
  const opened = new Set();
  let step = "Finding the mods";
  /** @param {string} text */
  const page = (text) => (text ? new Blob([text], { type: "text/html" }) : undefined);
  return new Promise((resolve) => {
    scope.schedlintCheck(JSON.stringify({ ...rest, files: files.map(({ path, file }) => ({ path, size: file.size })) }), {
      read(index, offset, length) {
        if (!opened.has(index) && opened.add(index).size % REPORTED_READS === 0) tell(`${step}: ${opened.size} files read`);
        try {
          return new Uint8Array(reader.readAsArrayBuffer(files[index].file.slice(offset, offset + length)));
        } catch {
          return `The browser cannot read ${files[index].path}, which may have changed or moved. Drop or choose it again.`;
        }
      },
      progress(next) {
        step = next;
        tell(step);
      },
      finish: (reply, report, diff) => resolve({ ...JSON.parse(reply), report: page(report), diff: page(diff) }),
    });
  });
}

// A browser compiles each function when it first runs. A tiny check has that done while the visitor looks for their mod.
function warmUp() {
  const edit = { Action: "EditData", Target: "Characters/schedules/Abigail", Entries: { Tue: "900 Beach 36 14" } };
  const pack = {
    "manifest.json": { Name: "A", UniqueID: "A.A", Version: "1.0.0", ContentPackFor: { UniqueID: "Pathoschild.ContentPatcher" } },
    "content.json": { Format: "2.0.0", Changes: [edit] },
  };
  const files = Object.entries(pack).map(([name, value]) => ({ path: `A/${name}`, file: new File([JSON.stringify(value)], name) }));
  return check({ files, mine: ["A"], other: [], old: [], installed: false }, () => {});
}

/** @type {Promise<unknown> | undefined} */
let ready;

scope.addEventListener("message", async (/** @type {MessageEvent<ToWorker>} */ { data: { module, request } }) => {
  try {
    ready ??= start(module).then(() => (request ? undefined : warmUp()));
    await ready;
    if (request) send({ kind: "done", reply: await check(request, (step) => send({ kind: "progress", step })) });
  } catch {
    send({ kind: "stopped" });
  }
});
