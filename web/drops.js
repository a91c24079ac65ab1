// Takes files that are dropped anywhere on the page.

/** @param {boolean} shown */
const showCover = (shown) => document.body.classList.toggle("dragging", shown);

/** @param {DragEvent} event */
function hover(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  showCover(true);
}

/**
 * What is dropped on a frame can be read only while that frame lives, and the next check replaces it.
 * So a frame only puts up the page's cover, which then takes the drop.
 * @param {Window} target
 */
export function coverWhileDragging(target) {
  target.addEventListener("dragenter", hover);
  target.addEventListener("dragover", hover);
  target.addEventListener("drop", (event) => {
    event.preventDefault();
    showCover(false);
  });
}

/** @param {(transfer: DataTransfer) => void} take */
export function acceptDrops(take) {
  coverWhileDragging(window);
  addEventListener("drop", (event) => event.dataTransfer && take(event.dataTransfer));
  addEventListener("dragleave", (event) => event.relatedTarget || showCover(false));
  addEventListener("pointermove", () => showCover(false)); // none comes during a drag
}
