// The page's side of the worker.

/** @import {FromWorker, Reply, Request} from "./messages.js" */

const NOT_LOADED = "The checker could not be loaded. Check your connection, or try a newer browser.";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Worker | undefined} */
let worker;

async function download() {
  try {
    const response = await fetch("engine.wasm.gz");
    const program = new Response(response.body?.pipeThrough(new DecompressionStream("gzip")), {
      headers: { "Content-Type": "application/wasm" },
    });
    return await WebAssembly.compileStreaming(program);
  } catch (cause) {
    compiled = undefined; // the next check tries again
    throw new Error(NOT_LOADED, { cause });
  }
}

async function loadWorker() {
  compiled ??= download();
  const module = await compiled;
  if (!worker) {
    worker = new Worker("worker/worker.js", { type: "module" });
    worker.onerror = () => {
      worker = undefined; // it never started, so the next check makes another
    };
  }
  return { module, worker };
}

/** Gets the engine ready before it is needed. */
export async function prepare() {
  const loaded = await loadWorker();
  loaded.worker.postMessage({ module: loaded.module });
}

/**
 * @param {Request} request
 * @param {(step: string) => void} progress
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
export async function check(request, progress, signal) {
  progress("Loading the checker");
  const { module, worker: running } = await loadWorker();
  signal.throwIfAborted();
  progress("Finding the mods");
  return new Promise((resolve, reject) => {
    /** @param {Error} reason */
    const end = (reason) => {
      signal.removeEventListener("abort", cancel);
      // The engine has the worker's one thread, so it cannot be asked to stop.
      running.terminate();
      worker = undefined;
      reject(reason);
    };
    const cancel = () => end(signal.reason);
    const stopped = () =>
      end(
        new Error(
          "The check stopped, most likely because the browser ran out of memory. Give fewer mods at once, or use the schedlint program.",
        ),
      );
    signal.addEventListener("abort", cancel);
    running.onerror = () => end(new Error(NOT_LOADED));
    running.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
      if (data.kind === "progress") progress(data.step);
      else if (data.kind === "stopped") stopped();
      else {
        signal.removeEventListener("abort", cancel);
        resolve(data.reply);
      }
    };
    running.postMessage({ module, request });
  });
}
