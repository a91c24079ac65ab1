// The address holds the whole view, so that Back, reload and a shared link return to it.
// Only the part after # changes, which works in a file.

import { el } from "./dom.js";

/**
 * @import {Child} from "./dom.js"
 * @typedef {"findings" | "npc" | "map" | "changes" | "mods"} ViewName
 * @typedef {Record<string, string | number | undefined>} Settings A blank value is left out of the address.
 */

const PAGE_LENGTH = 100;
// Browsers limit how often a page may rewrite its address.
const SETTLE_MILLISECONDS = 200;

/** @type {Settings} */
let unsaved = {};
let saveTimer = 0;

const currentSettings = () => ({ ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))), ...unsaved });

/** @param {Settings} settings */
function toHash(settings) {
  const given = Object.entries(settings).filter(([, value]) => value !== undefined && value !== "");
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** @type {(view: ViewName, settings?: Settings) => string} */
export const link = (view, settings = {}) => toHash({ view, ...settings });

/** @param {string} name */
export const setting = (name) => String(currentSettings()[name] ?? "");

/** @type {(name: string, otherwise?: number) => number} */
export function wholeSetting(name, otherwise = 0) {
  return /^\d+$/.test(setting(name)) ? Number(setting(name)) : otherwise;
}

/**
 * A setting such as "30,66".
 * @param {string} name
 * @param {number} length
 */
export function numbersSetting(name, length) {
  const numbers = setting(name).split(",").map(Number);
  return numbers.length === length && numbers.every(Number.isFinite) ? numbers : undefined;
}

/**
 * Writes a change of the present view into its address.
 * @param {Settings} changes
 */
export function remember(changes) {
  Object.assign(unsaved, changes);
  const hash = toHash(currentSettings());
  forgetUnsaved();
  history.replaceState(null, "", hash);
}

/**
 * The same for a change that comes in a stream, such as scrolling or typing.
 * @param {Settings} changes
 */
export function rememberSoon(changes) {
  Object.assign(unsaved, changes);
  clearTimeout(saveTimer);
  saveTimer = setTimeout(() => remember({}), SETTLE_MILLISECONDS);
}

function forgetUnsaved() {
  clearTimeout(saveTimer);
  unsaved = {};
}

/**
 * Goes to another view, as a link does.
 * @param {string} hash
 */
export function go(hash) {
  remember({});
  location.hash = hash;
}

/**
 * Shows the view now, and whenever the address changes.
 * @param {() => void} show
 */
export function followAddress(show) {
  const arrive = () => {
    forgetUnsaved();
    show();
    scrollTo(0, wholeSetting("scroll"));
  };
  history.scrollRestoration = "manual";
  // The address changes a moment before hashchange comes, and what waits to be saved belongs to the view that is left.
  addEventListener("popstate", forgetUnsaved);
  addEventListener("hashchange", arrive);
  addEventListener("scroll", () => rememberSoon({ scroll: Math.round(scrollY) || undefined }));
  addEventListener("click", () => Object.keys(unsaved).length > 0 && remember({}), { capture: true });
  arrive();
}

/**
 * A part that builds its content only when first opened, which keeps big reports quick.
 * @param {string} id Its name in the address.
 * @param {Child} summary
 * @param {() => Child} content
 * @param {{open?: boolean, card?: boolean}} [options]
 */
export function folded(id, summary, content, { open = false, card = false } = {}) {
  const name = `open.${id}`;
  const node = el(card ? "details.card" : "details.plain", el("summary", summary));
  const build = () => {
    if (node.open && node.children.length === 1) node.append(el("div.unfolded", content()));
  };
  node.open = Boolean(wholeSetting(name, Number(open)));
  node.addEventListener("toggle", () => {
    build();
    if (node.isConnected && node.open !== Boolean(wholeSetting(name, Number(open)))) {
      remember({ [name]: node.open === open ? undefined : Number(node.open) });
    }
  });
  build();
  return node;
}

/**
 * A long list, a hundred items at a time.
 * @template Item
 * @param {string} id Its name in the address.
 * @param {Item[]} items
 * @param {(item: Item) => Node} render
 */
export function paged(id, items, render) {
  const name = `shown.${id}`;
  let shown = 0;
  /** @param {number} end */
  const showUpTo = (end) => {
    for (const item of items.slice(shown, end)) more.before(render(item));
    shown = end;
    more.textContent = `Show more (${items.length - shown} left)`;
    more.hidden = shown >= items.length;
  };
  const click = () => {
    showUpTo(shown + PAGE_LENGTH);
    remember({ [name]: shown });
  };
  const more = el("button.more", { type: "button", click });
  const list = el("div.stack", more);
  showUpTo(Math.max(wholeSetting(name), PAGE_LENGTH));
  return list;
}
