// What the page and the worker say to each other. Request and Reply are those of internal/site.

/**
 * @typedef {{path: string, file: File}} GivenFile
 * @typedef {{files: GivenFile[], mine: string[], other: string[], old: string[], installed: boolean}} Request
 * @typedef {{name: string, path: string}} Pack
 * @typedef {{errors: string[], notices: string[], packs: Pack[], report?: Blob, diff?: Blob}} Reply
 * @typedef {{module: WebAssembly.Module, request?: Request}} ToWorker With no request, the worker only gets ready.
 * @typedef {{kind: "progress", step: string} | {kind: "done", reply: Reply} | {kind: "stopped"}} FromWorker
 */

export {};
