// A map that can be moved and zoomed by mouse, touch or keyboard. Its camera is kept in the address.

import { numbersSetting, rememberSoon } from "../address.js";
import { clamp, el } from "../dom.js";
import { nearMap, Painter } from "./paint.js";
import { tileKind } from "./tiles.js";

/**
 * @import {Tile} from "../types.js"
 * @import {Camera, Scene} from "./paint.js"
 * @typedef {{x: number, y: number}} Pixel From the middle of the canvas.
 */

// In pixels.
const [SMALLEST_TILE, LARGEST_FRAMED_TILE, LARGEST_FITTED_TILE, LARGEST_TILE] = [1, 22, 34, 72];
const FRAME_MARGIN = 28;
const ZOOM_STEP = 1.5;
// A press that moves less than this many pixels is a click.
const CLICK_SLACK = 5;
/** @type {Partial<Record<string, Tile>>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Camera} camera As the address holds it. */
const rounded = ({ x, y, scale }) => [x, y, scale].map((value) => Number(value.toFixed(2)));

export class MapCanvas {
  #canvas = el("canvas", { tabindex: 0, role: "application" });
  #readout = el("span.readout");
  /** @type {Map<number, Pixel>} */
  #pointers = new Map();
  #dragged = 0;
  /** @type {Camera | undefined} Unset until the reader moves the map. */
  #moved;
  #scene;
  #subject;
  #pick;

  /**
   * @param {Scene} scene
   * @param {string} description
   * @param {{subject?: Tile[], pick?: (tile: Tile) => void}} options The tiles to frame at first, and what choosing a tile does.
   */
  constructor(scene, description, { subject, pick }) {
    this.#scene = scene;
    this.#subject = subject;
    this.#pick = pick;
    const [x, y, scale] = numbersSetting("camera", 3) ?? [];
    if (scale) this.#moved = { x, y, scale: clamp(scale, SMALLEST_TILE, LARGEST_TILE) };

    /** @type {(label: string, sign: string, click: () => void) => HTMLElement} */
    const button = (label, sign, click) => el("button", { type: "button", "aria-label": label, title: label, click }, sign);
    const tools = [
      button("Zoom in", "+", () => this.#zoom(ZOOM_STEP)),
      button("Zoom out", "−", () => this.#zoom(1 / ZOOM_STEP)),
      button("Show the whole map", "⤢", () => this.#move(this.#frame())),
    ];
    this.#canvas.ariaLabel = description;
    this.node = el(pick ? "div.map.explored" : "div.map", this.#canvas, el("div.map-tools", tools), this.#readout);
    this.#listen();
    new ResizeObserver(() => this.#paint()).observe(this.#canvas);
  }

  /** @param {Partial<Scene>} changes */
  update(changes) {
    Object.assign(this.#scene, changes);
    this.#paint();
  }

  /** @param {Tile} tile Moves the map only if the tile is out of sight. */
  reveal([x, y]) {
    const camera = this.#camera;
    const [reachX, reachY] = [this.#canvas.clientWidth, this.#canvas.clientHeight].map((pixels) => (pixels / 2 - 30) / camera.scale);
    if (Math.abs(x + 0.5 - camera.x) > reachX || Math.abs(y + 0.5 - camera.y) > reachY) this.#move({ ...camera, x: x + 0.5, y: y + 0.5 });
  }

  get #camera() {
    return this.#moved ?? this.#frame(this.#subject);
  }

  /** @param {Tile[]} [tiles] The whole map if there are none. */
  #frame(tiles) {
    const { map } = this.#scene;
    const points = tiles?.map((tile) => nearMap(map, tile)) ?? [
      [0, 0],
      [map.width - 1, map.height - 1],
    ];
    const [across, down] = [this.#canvas.clientWidth, this.#canvas.clientHeight].map((pixels, axis) => {
      const values = points.map((point) => point[axis]);
      return {
        room: pixels - 2 * FRAME_MARGIN,
        low: Math.min(...values),
        high: Math.max(...values) + 1,
        size: axis ? map.height : map.width,
      };
    });
    const fitted = Math.min(...[across, down].map(({ room, low, high }) => room / (high - low + (tiles ? 12 : 1))));
    const scale = clamp(fitted, SMALLEST_TILE, tiles ? LARGEST_FRAMED_TILE : LARGEST_FITTED_TILE);
    // Room that the map's edge would leave empty on one side goes to the other.
    const [x, y] = [across, down].map(({ room, low, high, size }) => {
      const [start, end, half] = [Math.min(low, 0), Math.max(high, size), room / 2 / scale];
      return end - start < 2 * half ? (start + end) / 2 : clamp((low + high) / 2, start + half, end - half);
    });
    return { x, y, scale };
  }

  #paint() {
    const [x, y, scale] = rounded(this.#camera);
    if (this.#canvas.clientWidth > 0) new Painter(this.#canvas, this.#scene, { x, y, scale }).paint();
  }

  /** @param {Camera} camera */
  #move({ x, y, scale }) {
    const [nearX, nearY] = nearMap(this.#scene.map, [x, y]);
    this.#moved = { x: nearX, y: nearY, scale };
    rememberSoon({ camera: rounded(this.#moved).join() });
    this.#paint();
  }

  /**
   * Keeps the point of the map that was at `from` under `to`.
   * @param {number} factor
   * @param {Pixel} [from]
   * @param {Pixel} [to]
   */
  #zoom(factor, from = { x: 0, y: 0 }, to = from) {
    const old = this.#camera;
    const scale = clamp(old.scale * factor, SMALLEST_TILE, LARGEST_TILE);
    this.#move({ x: old.x + from.x / old.scale - to.x / scale, y: old.y + from.y / old.scale - to.y / scale, scale });
  }

  /** @param {MouseEvent} event */
  #pixel(event) {
    const box = this.#canvas.getBoundingClientRect();
    return { x: event.clientX - box.left - box.width / 2, y: event.clientY - box.top - box.height / 2 };
  }

  /** @type {(pixel: Pixel) => Tile} */
  #tileAt = (pixel) => {
    const { x, y, scale } = this.#camera;
    return [Math.floor(x + pixel.x / scale), Math.floor(y + pixel.y / scale)];
  };

  #listen() {
    const canvas = this.#canvas;
    canvas.addEventListener("repaint", () => this.#paint());
    canvas.addEventListener("keydown", (event) => this.#press(event));
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#dragged = this.#pointers.size > 0 ? Infinity : 0;
      this.#pointers.set(event.pointerId, this.#pixel(event));
    });
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    canvas.addEventListener("pointerleave", () => this.#readout.replaceChildren());
    canvas.addEventListener("pointerup", (event) => {
      if (this.#pointers.delete(event.pointerId) && this.#dragged < CLICK_SLACK) this.#pick?.(this.#tileAt(this.#pixel(event)));
    });
    canvas.addEventListener("wheel", (event) => {
      // A map within a long page leaves the wheel to the page until it is clicked.
      if (!this.#pick && !event.ctrlKey && !canvas.matches(":focus")) return;
      event.preventDefault();
      this.#zoom(ZOOM_STEP ** clamp(-event.deltaY / 100, -1, 1), this.#pixel(event));
    });
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const [before, now] = [this.#pointers.get(event.pointerId), this.#pixel(event)];
    if (!before) {
      const tile = this.#tileAt(now);
      this.#readout.textContent = `${tile.join(", ")} · ${tileKind(this.#scene.map, tile).name}`;
      return;
    }
    /** @type {(a: Pixel, b: Pixel) => number} */
    const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    this.#dragged = Math.max(this.#dragged, distance(before, now));
    if (this.#dragged < CLICK_SLACK) return;
    this.#pointers.set(event.pointerId, now);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return this.#zoom(1, before, now);
    /** @param {Pixel} pixel */
    const between = (pixel) => ({ x: (pixel.x + other.x) / 2, y: (pixel.y + other.y) / 2 });
    this.#zoom(Math.max(distance(now, other), 1) / Math.max(distance(before, other), 1), between(before), between(now));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow && this.#pick && !event.shiftKey) {
      const { pin } = this.#scene;
      /** @type {Tile} */
      const tile = pin ? [pin[0] + arrow[0], pin[1] + arrow[1]] : this.#tileAt({ x: 0, y: 0 });
      this.#pick(tile);
      this.reveal(tile);
    } else if (arrow) this.#zoom(1, { x: arrow[0] * 80, y: arrow[1] * 80 }, { x: 0, y: 0 });
    else if (event.key === "+" || event.key === "=") this.#zoom(ZOOM_STEP);
    else if (event.key === "-") this.#zoom(1 / ZOOM_STEP);
    else if (event.key === "0") this.#move(this.#frame());
    else return;
    event.preventDefault();
  }
}
