// The folders and zips that the visitor gave, and the request that they make together.

/**
 * @import {GivenFile, Pack, Request} from "./messages.js"
 * @typedef {"mine" | "other" | "old"} Role
 * @typedef {(found: (given: GivenFile) => void) => Promise<void>} Lister
 *
 * @typedef {object} Source
 * @property {string} name
 * @property {boolean} isFolder
 * @property {Role} role
 * @property {Lister} list Paths start with the name.
 * @property {boolean} [isSnapshot] A browser shows a page what was chosen only once, but what was dropped again and again.
 * @property {boolean} [installed] It is a player's whole Mods folder.
 * @property {string} [only] The one pack within it that is the visitor's own.
 * @property {Pack[]} [packs] Those that the last check found in it, with paths from its name on.
 */

const MAX_FILES = 200_000;

/** @type {(name: string, isFolder: boolean, list: Lister) => Source} */
const newSource = (name, isFolder, list) => ({ name, isFolder, list, role: "mine", installed: isFolder && name.toLowerCase() === "mods" });

/**
 * @param {FileSystemEntry} entry
 * @param {string} path
 * @param {(given: GivenFile) => void} found
 */
async function walk(entry, path, found) {
  /** @type {<Value>(start: (resolve: (value: Value) => void, reject: () => void) => void) => Promise<Value>} */
  const ask = (start) =>
    new Promise((resolve, reject) =>
      start(resolve, () => reject(new Error(`The browser cannot read ${path}, which may have moved. Drop it again.`))),
    );
  if (entry.isFile) {
    found({ path, file: await ask((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)) });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await ask((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    await Promise.all(batch.filter(({ name }) => name !== ".git").map((child) => walk(child, `${path}/${child.name}`, found)));
  }
}

/** @param {DataTransfer} transfer */
export function droppedSources(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  return entries.map((entry) => newSource(entry.name, entry.isDirectory, (found) => walk(entry, entry.name, found)));
}

/** @param {File[]} files From a file chooser: zips, or all that is in a folder. */
export function chosenSources(files) {
  const given = files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  return [...new Set(given.map(({ path }) => path.split("/")[0]))].map((name) => {
    const own = given.filter(({ path }) => path.split("/")[0] === name);
    return { ...newSource(name, own[0].path !== name, async (found) => own.forEach(found)), isSnapshot: true };
  });
}

export const EXAMPLE = "Example.zip";

export function exampleSource() {
  const name = EXAMPLE;
  return newSource(name, false, async (found) => {
    const response = await fetch(name).catch(() => undefined);
    if (!response?.ok) throw new Error("The example could not be loaded. Check your connection.");
    found({ path: name, file: new File([await response.blob()], name) });
  });
}

/**
 * Where a source's files lie for the engine. Two versions of a mod often have one name, and then go into folders.
 * @param {Source} source
 * @param {Source[]} all
 */
export function folderOf(source, all) {
  const twins = all.filter(({ name }) => name === source.name);
  const first = twins.find(({ role }) => role === "mine") ?? twins[0];
  return source === first ? "" : `${source.role} ${all.indexOf(source) + 1}/`;
}

/**
 * @param {Source[]} sources
 * @param {(step: string) => void} progress
 * @param {AbortSignal} signal
 */
export async function requestFor(sources, progress, signal) {
  /** @type {Request} */
  const request = { files: [], mine: [], other: [], old: [], installed: false };
  for (const source of sources) {
    const folder = folderOf(source, sources);
    await source.list(({ path, file }) => {
      signal.throwIfAborted();
      const count = request.files.push({ path: folder + path, file });
      if (count > MAX_FILES)
        throw new Error(`There are more than ${MAX_FILES} files here. Give only the mod's folder, or the Mods folder.`);
      if (count % 200 === 0) progress(`Listing ${count} files`);
    });
    if (source.role === "mine" && source.only) {
      request.mine.push(folder + source.only);
      request.other.push(folder + source.name);
    } else {
      request[source.role].push(folder + source.name);
      request.installed ||= source.role === "mine" && Boolean(source.installed);
    }
  }
  return request;
}
