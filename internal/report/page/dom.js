// Building blocks, which the site uses too. Text only ever becomes a text node, never markup.

/**
 * @typedef {Node | string | false | 0 | null | undefined | Child[]} Child Blank children are left out.
 * @typedef {{[Name in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Name]) => void}} Listeners
 * @typedef {"id" | "href" | "title" | "type" | "role" | "tabindex" | "value" | "placeholder" | "scope" | "min" | "max" | "label"} Plain
 * @typedef {Listeners & {[Name in Plain | `${"aria" | "data"}-${string}`]?: string | number | boolean}} Attributes
 */

/**
 * el("a.tab.current", {href}, ...children) makes an element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag | `${Tag}.${string}`} selector
 * @param {Attributes | Child} [first]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(selector, first, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(/** @type {Tag} */ (tag));
  node.classList.add(...classes.filter(Boolean));
  if (!first || typeof first === "string" || first instanceof Node || Array.isArray(first)) return fill(node, first, children);
  for (const [name, value] of Object.entries(first)) {
    if (typeof value === "function") node.addEventListener(name, /** @type {EventListener} */ (value));
    else if (value !== undefined) node.setAttribute(name, String(value));
  }
  return fill(node, children);
}

/**
 * @template {Element} Parent
 * @param {Parent} node
 * @param {...Child} children
 */
export function fill(node, ...children) {
  /** @param {Child} child */
  const add = (child) => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child) node.append(child);
  };
  node.replaceChildren();
  add(children);
  return node;
}

/** @param {string} id An element of the page's own markup. */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(n: number, noun: string) => string} */
export const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

/** @type {<Item>(items: Item[]) => Item[]} */
export const distinct = (items) => [...new Set(items)];

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * A row of buttons of which one is pressed.
 * @template Value
 * @param {string} name
 * @param {[Value, Child][]} options
 * @param {Value} current
 * @param {(value: Value) => void} choose
 */
export function segments(name, options, current, choose) {
  const buttons = options.map(([value, label]) => {
    const click = () => {
      for (const other of buttons) other.ariaPressed = String(other === button);
      choose(value);
    };
    const button = el("button", { type: "button", "aria-pressed": value === current, click }, label);
    return button;
  });
  return el("div.segments", { role: "group", "aria-label": name }, buttons);
}

/**
 * @param {string} name
 * @param {[value: string, label: string][]} options
 * @param {string} current
 * @param {(value: string) => void} choose
 */
export function menu(name, options, current, choose) {
  const items = options.map(([value, label]) => el("option", { value }, label));
  const select = el("select", { "aria-label": name, change: () => choose(select.value) }, items);
  select.value = current;
  return select;
}

/** @type {(name: string, control: Child) => HTMLElement} */
export const field = (name, control) => el("div.field", el("span.field-name", name), control);

/**
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
export function table(headings, rows) {
  const head = headings.map((heading) => el("th", { scope: "col" }, heading));
  const body = rows.map((cells) => el("tr", ...cells.map((cell) => el("td", cell))));
  return el("div.scroll.card", { tabindex: 0 }, el("table", el("thead", el("tr", head)), el("tbody", body)));
}
