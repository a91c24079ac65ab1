// Building blocks. Text only ever becomes a text node, never markup.

// el("a.tab.current", {href}, ...children) makes an element. Blank children and attributes are left out.
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (typeof value === "function") node.addEventListener(name, value);
      else if (value !== undefined) node.setAttribute(name, value);
    }
  }
  return fill(node, children);
}

function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child) node.append(child);
  }
  return node;
}

const byId = (id) => document.getElementById(id);
const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
const distinct = (items) => [...new Set(items)];
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

// segments is a row of buttons of which one is pressed. Options are [value, label] pairs.
function segments(name, options, current, choose) {
  const buttons = options.map(([value, label]) => el("button", {
    type: "button",
    "aria-pressed": value === current,
    click: (event) => {
      for (const button of buttons) button.setAttribute("aria-pressed", button === event.currentTarget);
      choose(value);
    },
  }, label));
  return el("div.segments", { role: "group", "aria-label": name }, buttons);
}

const field = (name, control) => el("div.field", el("span.field-name", name), control);

// folded builds its content only when first opened, which keeps big reports quick.
function folded(selector, summary, content, open = false) {
  const node = el("details" + selector, el("summary", summary));
  const build = () => {
    if (node.children.length === 1) node.append(el("div.unfolded", content()));
  };
  node.addEventListener("toggle", build);
  if (open) {
    node.open = true;
    build();
  }
  return node;
}

// paged shows a long list a hundred items at a time.
function paged(items, render) {
  const list = el("div.stack");
  let shown = 0;
  const showMore = () => {
    const added = items.slice(shown, shown += 100).map(render);
    more.before(...added);
    more.textContent = `Show more (${items.length - shown} left)`;
    more.hidden = shown >= items.length;
  };
  const more = el("button.more", { type: "button", click: showMore });
  list.append(more);
  showMore();
  return list;
}

function table(headings, rows) {
  return el("div.scroll.card", { tabindex: 0 }, el("table",
    el("thead", el("tr", headings.map((heading) => el("th", { scope: "col" }, heading)))),
    el("tbody", rows.map((cells) => el("tr", cells.map((cell) => el("td", cell)))))));
}
