// Shows the report or the comparison in a frame, and saves it as the same file that the command writes.

import { byId, el, fill, segments } from "./dom.js";
import { coverWhileDragging } from "./drops.js";

/** @typedef {{title: string, file: string, url: string}} Page */

/** @type {Page[]} */
let pages = [];
// The view within the report outlasts a check.
let reportAddress = "";

function keepAddress() {
  const frame = byId("viewer").querySelector("iframe");
  if (frame?.title === "Report") reportAddress = frame.contentWindow?.location.hash ?? "";
}

/** @param {Page} page */
function showPage(page) {
  keepAddress();
  const frame = el("iframe", { title: page.title });
  frame.src = page.url + (page.title === "Report" ? reportAddress : "");
  frame.addEventListener("load", () => {
    shareTheme(frame);
    if (frame.contentWindow) coverWhileDragging(frame.contentWindow);
  });
  fill(byId("viewer"), frame);
  Object.assign(byId("save"), { href: page.url, download: page.file, hidden: false });
}

/** @param {HTMLIFrameElement} frame */
function shareTheme(frame) {
  const root = frame.contentDocument?.documentElement;
  if (!root) return;
  const copy = () => {
    document.documentElement.style.colorScheme = root.style.colorScheme;
  };
  new MutationObserver(copy).observe(root, { attributeFilter: ["style"] });
  copy();
}

/** @param {boolean} keepView */
export function clearPages(keepView) {
  keepAddress();
  if (!keepView) reportAddress = "";
  for (const { url } of pages) URL.revokeObjectURL(url);
  pages = [];
  fill(byId("viewer"));
  fill(byId("pages"));
  byId("save").hidden = true;
}

/** @param {import("./messages.js").Reply} reply */
export function showPages({ report, diff }) {
  if (diff) pages.push({ title: "What changed", file: "schedlint-diff.html", url: URL.createObjectURL(diff) });
  if (report) pages.push({ title: "Report", file: "schedlint-report.html", url: URL.createObjectURL(report) });
  /** @type {[Page, string][]} */
  const options = pages.map((page) => [page, page.title]);
  fill(byId("pages"), pages.length > 1 && segments("Page", options, pages[0], showPage));
  showPage(pages[0]);
}
