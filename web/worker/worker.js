// Runs the engine away from the page, which so stays alive and can end it at any time.

import "./wasm_exec.js";

/**
 * @import {FromWorker, Request, ToWorker} from "../messages.js"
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

/** @param {Request} request */
function check({ files, ...rest }) {
  const reader = new FileReaderSync();
  const opened = new Set();
  let step = "Finding the mods";
  /** @param {string} text */
  const page = (text) => (text ? new Blob([text], { type: "text/html" }) : undefined);
  scope.schedlintCheck(JSON.stringify({ ...rest, files: files.map(({ path, file }) => ({ path, size: file.size })) }), {
    read(index, offset, length) {
      if (!opened.has(index) && opened.add(index).size % REPORTED_READS === 0) {
        send({ kind: "progress", step: `${step}: ${opened.size} files read` });
      }
      try {
        return new Uint8Array(reader.readAsArrayBuffer(files[index].file.slice(offset, offset + length)));
      } catch {
        return `The browser cannot read ${files[index].path}, which may have changed or moved. Drop or choose it again.`;
      }
    },
    progress(next) {
      step = next;
      send({ kind: "progress", step });
    },
    finish: (reply, report, diff) => send({ kind: "done", reply: { ...JSON.parse(reply), report: page(report), diff: page(diff) } }),
  });
}

/** @type {Promise<void> | undefined} */
let started;

scope.addEventListener("message", async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  try {
    started ??= start(data.module);
    await started;
    if (data.request) check(data.request);
  } catch {
    send({ kind: "stopped" });
  }
});
