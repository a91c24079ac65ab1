// Paints a map and what stands on it. There is no art of the game: only what each tile means.

import { clamp } from "../dom.js";
import { TILE_KINDS } from "./tiles.js";

/**
 * @import {Tile} from "../types.js"
 * @import {TileMap} from "./tiles.js"
 * @typedef {{x: number, y: number, scale: number}} Camera The point of the map in the middle, and the pixels of a tile.
 * @typedef {{name: string, tile: Tile, facing: number, sure: boolean}} Figure
 * @typedef {{path: Tile[], target: Tile, blocked: boolean, ink: "path" | "missed" | "doubt"}} Trail
 * @typedef {{map: TileMap, figures?: Figure[], trail?: Trail, pin?: Tile}} Scene
 */

const FACING_STEPS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];
const RULER = 18;

/**
 * A mistyped tile can be far off the map, so it is drawn at the edge of a margin.
 * @type {(map: TileMap, tile: Tile) => Tile}
 */
export const nearMap = (map, [x, y]) => [clamp(x, -30, map.width + 30), clamp(y, -30, map.height + 30)];

/**
 * Reads the theme's colours, which only a laid-out element can resolve.
 * @param {HTMLElement} node
 */
function themeColours(node) {
  /** @type {Map<string, string>} */
  const known = new Map();
  /** @param {string} name */
  return (name) => {
    if (!known.has(name)) {
      node.style.color = `var(--map-${name})`;
      known.set(name, getComputedStyle(node).color);
    }
    return known.get(name) ?? "";
  };
}

export class Painter {
  /** @type {{left: number, top: number, right: number, bottom: number}[]} */
  #taken = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Scene} scene
   * @param {Camera} camera
   */
  constructor(canvas, scene, camera) {
    this.scene = scene;
    this.scale = camera.scale;
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    this.left = this.width / 2 - camera.x * camera.scale;
    this.top = this.height / 2 - camera.y * camera.scale;
    this.colour = themeColours(canvas);
    canvas.width = Math.round(this.width * devicePixelRatio);
    canvas.height = Math.round(this.height * devicePixelRatio);
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.pen, { lineJoin: "round", lineCap: "round", textAlign: "center", textBaseline: "middle" });
  }

  paint() {
    const { map, trail, figures = [], pin } = this.scene;
    this.#tiles();
    for (const warp of map.warps) this.#block(warp.tile, 1, "warp");
    if (trail) this.#trail(trail);
    for (const figure of figures) this.#figure(figure);
    if (pin) this.#outlined("pin", 2.5, () => this.pen.rect(...this.#corner(pin), this.scale, this.scale));
    // Labels keep clear of the marks and of earlier labels, so the most useful come first.
    for (const tile of [...figures.map((figure) => figure.tile), ...(trail ? [trail.path[0], trail.target] : [])]) {
      const [x, y] = this.#centre(tile);
      this.#taken.push({ left: x - 5, top: y - 5, right: x + 5, bottom: y + 5 });
    }
    for (const figure of figures.toSorted((a, b) => Number(b.sure) - Number(a.sure))) this.#label(figure.name, figure.tile, "figure");
    for (const [i, warp] of map.warps.entries()) {
      if (this.scale >= 7 && warp.to !== map.warps[i - 1]?.to) this.#label(warp.to, warp.tile, "label");
    }
    this.#rulers();
  }

  /** @type {(tile: Tile) => [number, number]} */
  #corner = ([x, y]) => [this.left + x * this.scale, this.top + y * this.scale];

  /** @param {Tile} tile */
  #centre(tile) {
    const [x, y] = nearMap(this.scene.map, tile);
    return this.#corner([x + 0.5, y + 0.5]);
  }

  /** @param {0 | 1} axis The first tile in sight, and the one after the last. */
  #inSight(axis) {
    const { map } = this.scene;
    const [offset, pixels, tiles] = axis ? [this.top, this.height, map.height] : [this.left, this.width, map.width];
    return [clamp(Math.floor(-offset / this.scale), 0, tiles), clamp(Math.ceil((pixels - offset) / this.scale), 0, tiles)];
  }

  /** @type {(tile: Tile, length: number, colour: string) => void} */
  #block = ([x, y], length, colour) => {
    // Whole pixels leave no seams between rows.
    const [left, top, right, bottom] = [...this.#corner([x, y]), ...this.#corner([x + length, y + 1])].map(
      (value) => Math.round(value * devicePixelRatio) / devicePixelRatio,
    );
    this.pen.fillStyle = this.colour(colour);
    this.pen.fillRect(left, top, right - left, bottom - top);
  };

  #tiles() {
    const { pen } = this;
    const { cells, width } = this.scene.map;
    const [[fromX, toX], [fromY, toY]] = [this.#inSight(0), this.#inSight(1)];
    for (let y = fromY; y < toY; y++) {
      for (const run of cells.slice(y * width + fromX, y * width + toX).matchAll(/(.)\1*/g)) {
        this.#block([fromX + run.index, y], run[0].length, TILE_KINDS[run[1]].colour);
      }
    }
    if (this.scale < 9) return;
    const [[left, top], [right, bottom]] = [this.#corner([fromX, fromY]), this.#corner([toX, toY])];
    pen.fillStyle = this.colour("grid");
    for (let x = fromX; x <= toX; x++) pen.fillRect(Math.round(this.#corner([x, 0])[0]), top, 1, bottom - top);
    for (let y = fromY; y <= toY; y++) pen.fillRect(left, Math.round(this.#corner([0, y])[1]), right - left, 1);
  }

  /** @type {(ink: string, width: number, trace: () => void) => void} */
  #outlined = (ink, width, trace) => {
    for (const [colour, lineWidth] of /** @type {const} */ ([
      ["halo", width + 3],
      [ink, width],
    ])) {
      Object.assign(this.pen, { strokeStyle: this.colour(colour), lineWidth });
      this.pen.beginPath();
      trace();
      this.pen.stroke();
    }
  };

  /** @param {Trail} trail */
  #trail({ path, target, blocked, ink }) {
    const { pen } = this;
    pen.setLineDash(blocked ? [1, 9] : []);
    this.#outlined(ink, 3.5, () => {
      for (const tile of [...path, target]) pen.lineTo(...this.#centre(tile));
    });
    pen.setLineDash([]);
    this.#outlined("path", 7, () => pen.arc(...this.#centre(path[0]), 3, 0, 2 * Math.PI));
    this.#outlined(ink, 3.5, () => pen.arc(...this.#centre(target), Math.max(8, this.scale * 0.6), 0, 2 * Math.PI));
  }

  /** @param {Figure} figure */
  #figure({ tile, facing, sure }) {
    const { pen } = this;
    const [x, y] = this.#centre(tile);
    const radius = Math.max(4, this.scale * 0.34);
    const step = FACING_STEPS[facing];
    this.#outlined("figure", 2, () => {
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      if (!step) return;
      pen.moveTo(x + step[0] * radius, y + step[1] * radius);
      pen.lineTo(x + step[0] * radius * 1.6, y + step[1] * radius * 1.6);
    });
    pen.fillStyle = this.colour(sure ? "figure" : "halo");
    pen.beginPath();
    pen.arc(x, y, radius - 0.5, 0, 2 * Math.PI);
    pen.fill();
  }

  /** @type {(text: string, tile: Tile, colour: "figure" | "label") => void} */
  #label = (text, tile, colour) => {
    const { pen } = this;
    pen.font = `${colour === "figure" ? "600 12px" : "11px"} system-ui, sans-serif`;
    const [tileX, tileY] = this.#centre(tile);
    if (tileX < 0 || tileX > this.width || tileY < 0 || tileY > this.height) return;
    const half = pen.measureText(text).width / 2 + 5;
    const x = clamp(tileX, RULER + 6 + half, this.width - half);
    const away = Math.max(6, this.scale * 0.55) + 10;
    for (const y of [tileY - away, tileY + away]) {
      const box = { left: x - half, top: y - 8, right: x + half, bottom: y + 8 };
      const taken = this.#taken.some(
        (other) => other.left < box.right && box.left < other.right && other.top < box.bottom && box.top < other.bottom,
      );
      if (taken || box.top < RULER || box.bottom > this.height) continue;
      this.#taken.push(box);
      pen.fillStyle = this.colour(colour);
      pen.beginPath();
      pen.roundRect(box.left, box.top, 2 * half, 16, 5);
      pen.fill();
      pen.fillStyle = this.colour(colour === "figure" ? "halo" : "text");
      pen.fillText(text, x, y + 0.5);
      return;
    }
  };

  #rulers() {
    const { pen } = this;
    const every = [1, 2, 5, 10, 20, 50, 100].find((tiles) => tiles * this.scale >= 28) ?? 200;
    pen.fillStyle = this.colour("label");
    pen.fillRect(0, 0, this.width, RULER);
    pen.fillRect(0, RULER, RULER + 6, this.height);
    pen.fillStyle = this.colour("text");
    pen.font = "10px system-ui, sans-serif";
    for (const axis of /** @type {const} */ ([0, 1])) {
      const [from, to] = this.#inSight(axis);
      for (let n = Math.ceil(from / every) * every; n < to; n += every) {
        const at = this.#corner([n + 0.5, n + 0.5])[axis];
        if (at > RULER + 8) pen.fillText(String(n), axis ? RULER / 2 + 3 : at, axis ? at : RULER / 2 + 1);
      }
    }
  }
}
