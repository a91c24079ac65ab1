// What each tile of a drawing means to a walker.

import { data } from "../data.js";
import { distinct, el } from "../dom.js";

/**
 * @import {Tile, Warp} from "../types.js"
 * @typedef {{colour: string, name: string, advice: string}} TileKind
 * @typedef {{location: string, width: number, height: number, cells: string, warps: Warp[]}} TileMap
 */

/** @type {Record<string, TileKind>} By the letters of result.Cell. */
export const TILE_KINDS = {
  ".": { colour: "floor", name: "walkable", advice: "An NPC can walk here." },
  "=": { colour: "road", name: "path or floor", advice: "An NPC can walk here, and prefers it to grass." },
  h: { colour: "seat", name: "seat", advice: "A seat. An NPC can step onto it from the next tile." },
  o: { colour: "edge", name: "solid", advice: "Solid. A stop here works, but the NPC stands in the wall or the furniture." },
  "#": { colour: "wall", name: "solid, out of reach", advice: "Solid, and no NPC can get next to it." },
  "~": { colour: "water", name: "water", advice: "Water. No place for a stop." },
  "*": { colour: "plant", name: "tree or bush", advice: "A tree or a bush grows here in a new game." },
  "?": { colour: "cut-off", name: "cut off", advice: "Open ground, but no path leads here." },
};

/** @param {string} text "3ab" is "aaab". */
export const expandRuns = (text) => text.replace(/(\d+)(\D)/g, (_, length, letter) => letter.repeat(length));

/** @type {(drawing: number) => TileMap} */
export function tileMap(drawing) {
  const { location, width, cells: runs, warps } = data.drawings[drawing];
  const cells = expandRuns(runs);
  return { location, width, height: width && cells.length / width, cells, warps: data.warps[warps] };
}

/** @type {(a: Tile, b: Tile) => boolean} */
export const sameTile = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(map: TileMap, tile: Tile) => Warp | undefined} */
export const warpAt = (map, tile) => map.warps.find((warp) => sameTile(warp.tile, tile));

/** @type {(map: TileMap, tile: Tile) => TileKind} */
export function tileKind(map, [x, y]) {
  const warp = warpAt(map, [x, y]);
  if (warp) return { colour: "warp", name: `warp to ${warp.to}`, advice: "A warp or a door. An NPC who steps on it leaves the location." };
  const kind = x >= 0 && x < map.width && TILE_KINDS[map.cells[y * map.width + x]];
  return kind || { colour: "", name: "off the map", advice: `Off the map, which is ${map.width} by ${map.height} tiles.` };
}

/** @type {(colour: string, name: string) => HTMLElement} */
export const swatch = (colour, name) => el("span", el(`i.swatch.${colour}`), name);

/** @param {TileMap} map */
export function tileLegend(map) {
  const present = distinct([...map.cells]);
  const kinds = Object.entries(TILE_KINDS).filter(([letter]) => present.includes(letter));
  return [kinds.map(([, kind]) => swatch(kind.colour, kind.name)), map.warps.length > 0 && swatch("warp", "warp or door")];
}
