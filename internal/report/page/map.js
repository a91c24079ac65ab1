// The drawing of a walk: what each tile means to a walker, the path and the target.

const CELLS = {
  ".": { colour: "floor", name: "walkable" },
  "=": { colour: "road", name: "road or floor" },
  "#": { colour: "wall", name: "blocked" },
  "~": { colour: "water", name: "water" },
  "*": { colour: "plant", name: "tree or bush" },
  "+": { colour: "exit", name: "exit" },
  "?": { colour: "cut-off", name: "cut off" },
};
const MOVES = { L: [-1, 0], R: [1, 0], U: [0, -1], D: [0, 1] };
const CANVAS_WIDTH = 900;

function walkFigure(legs) {
  const holder = el("div");
  let leg = legs.find((candidate) => candidate.blocked) ?? legs.at(-1);
  let whole = false;
  const refresh = () => fill(holder, legFigure(leg, whole));
  refresh();
  const route = legs.map((candidate) => [candidate, data.drawings[candidate.drawing].location]);
  return el("div.walk",
    el("div.walk-controls",
      segments("Locations on the way", route, leg, (chosen) => {
        leg = chosen;
        refresh();
      }),
      el("label", el("input", { type: "checkbox", change: (event) => {
        whole = event.target.checked;
        refresh();
      } }), "Whole map")),
    holder);
}

function legFigure(leg, whole) {
  const drawing = data.drawings[leg.drawing];
  const cells = expandRuns(drawing.cells);
  const map = { cells, width: drawing.width, height: cells.length / drawing.width };
  const path = [leg.from];
  for (const move of expandRuns(leg.moves)) path.push(path.at(-1).map((value, axis) => value + MOVES[move][axis]));

  const [from, to] = [leg.from.join(", "), leg.to.join(", ")];
  const caption = leg.blocked ? `No path from ${from} to ${to}.` : `${count(path.length - 1, "tile")} from ${from} to ${to}.`;
  const area = visibleArea(map, [...path, leg.to], whole);
  const pointer = el("span.pointer");
  const canvas = el("canvas", {
    role: "img",
    "aria-label": `${drawing.location}: ${caption}`,
    repaint: () => paint(canvas, map, area, path, leg),
    pointermove: (event) => {
      const x = area.x + Math.floor(event.offsetX / canvas.clientWidth * area.width);
      const y = area.y + Math.floor(event.offsetY / canvas.clientHeight * area.height);
      pointer.textContent = `${x}, ${y}: ${cellAt(map, x, y)?.name ?? "off the map"}`;
    },
    pointerleave: () => fill(pointer),
  });
  paint(canvas, map, area, path, leg);
  return el("figure", canvas, el("figcaption",
    el("p.caption", el(`span.${leg.blocked ? "trouble" : ""}`, caption), pointer),
    el("p.legend", el("span", el("i.swatch.start"), "start"), el("span", el(`i.swatch.target.${leg.blocked ? "missed" : ""}`), "target"),
      Object.entries(CELLS).map(([letter, cell]) => cells.includes(letter) && el("span", el(`i.swatch.${cell.colour}`), cell.name)))));
}

function cellAt(map, x, y) {
  return x >= 0 && x < map.width ? CELLS[map.cells[y * map.width + x]] : undefined;
}

// A mistyped tile can be far off the map, so it is drawn at the edge of a margin.
const nearMap = (map, [x, y]) => [Math.min(Math.max(x, -30), map.width + 30), Math.min(Math.max(y, -30), map.height + 30)];

// visibleArea frames the walk with some of its surroundings, and is never taller than wide.
function visibleArea(map, points, whole) {
  const frame = (size, axis, wanted) => {
    const values = points.map((point) => nearMap(map, point)[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const margin = whole ? size : Math.max(5, Math.ceil((wanted - (high - low)) / 2));
    // Room that the map's edge leaves unused on one side goes to the other.
    const [before, after] = [Math.max(0, high + margin + 1 - size), Math.max(0, margin - low)];
    const start = Math.min(Math.max(low - margin - before, 0), low - 2);
    return [start, Math.max(Math.min(high + margin + after + 1, size), high + 3) - start];
  };
  const [x, width] = frame(map.width, 0, 32);
  const [y, height] = frame(map.height, 1, width * 0.6);
  const padding = Math.max(0, Math.ceil((height * 1.2 - width) / 2));
  return { x: x - padding, y, width: width + 2 * padding, height };
}

function paint(canvas, map, area, path, leg) {
  const scale = Math.ceil(CANVAS_WIDTH / area.width);
  canvas.width = area.width * scale;
  canvas.height = area.height * scale;
  const style = getComputedStyle(document.documentElement);
  const colour = (name) => style.getPropertyValue(`--map-${name}`);
  const colours = new Map(Object.values(CELLS).map((cell) => [cell, colour(cell.colour)]));
  const pen = canvas.getContext("2d");
  for (let y = 0; y < area.height; y++) {
    for (let x = 0; x < area.width; x++) {
      const cell = cellAt(map, area.x + x, area.y + y);
      if (!cell) continue;
      pen.fillStyle = colours.get(cell);
      pen.fillRect(x * scale, y * scale, scale, scale);
      // A faint chequer lets the reader count tiles.
      pen.fillStyle = (area.x + x + area.y + y) % 2 ? "#8881" : "#0000";
      pen.fillRect(x * scale, y * scale, scale, scale);
    }
  }

  const centre = (point) => {
    const [x, y] = nearMap(map, point);
    return [(x - area.x + 0.5) * scale, (y - area.y + 0.5) * scale];
  };
  const stroke = (name, width, trace) => {
    for (const [ink, lineWidth] of [["halo", width + 6], [name, width]]) {
      Object.assign(pen, { strokeStyle: colour(ink), lineWidth, lineJoin: "round", lineCap: "round" });
      pen.beginPath();
      trace();
      pen.stroke();
    }
  };
  const ink = leg.blocked ? "missed" : "path";
  pen.setLineDash(leg.blocked ? [2, 16] : []);
  stroke(ink, 6, () => [...path, leg.to].forEach((point) => pen.lineTo(...centre(point))));
  pen.setLineDash([]);
  stroke("path", 14, () => pen.arc(...centre(leg.from), 5, 0, 2 * Math.PI));
  stroke(ink, 6, () => pen.arc(...centre(leg.to), Math.max(14, scale * 0.6), 0, 2 * Math.PI));
}
