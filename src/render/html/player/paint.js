// Paints a rectangle of the board. The flat view and each face of the cube use it.

import { clamp } from "./dom.js";
import { addBox, addChevron, circle, drawBlocker, drawBoxes, drawMover, drawStart } from "./figures.js";
import { NOT_VISITED, UNITS } from "./run.js";

/** @import { Pen } from "./figures.js" */
/** @import { Edge, Run } from "./run.js" */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Area Columns and rows, ends excluded. */
/** @typedef {{x: number, y: number}} BoardPoint A column and a row, which need not be whole. */

/** Below this many pixels a cell is too small for a figure, and is a plain square. */
const SMALLEST_FIGURE = 5;
/** From this many pixels on, lines between the cells help to count them. */
const SMALLEST_GRID = 14;
/** The radius in pixels of a glow that draws the eye to the robot or the walker on a large board. */
const HALO = 15;
/** @type {Area} */
const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/**
 * @param {Area} area
 * @param {BoardPoint} place
 */
export function isWithin({ left, top, right, bottom }, { x, y }) {
  return x >= left && x < right && y >= top && y < bottom;
}

/**
 * @param {Pen} pen
 * @param {Run} run
 * @param {Area} area
 */
export function paintCells(pen, run, area) {
  const hasFigures = pen.pixel <= 1 / SMALLEST_FIGURE;
  paintSquares(pen, run, area, hasFigures);
  if (pen.pixel <= 1 / SMALLEST_GRID) paintGrid(pen, area);
  if (hasFigures) paintFigures(pen, run, area);
}

/**
 * Paints an image with one pixel for each cell and enlarges it, which is fast on a board of any size.
 * @param {Pen} pen
 * @param {Run} run
 * @param {Area} area
 * @param {boolean} hasFigures
 */
function paintSquares(pen, run, { left, top, right, bottom }, hasFigures) {
  const [floor, visited, wall, box] = ["floor", hasFigures ? "visited" : "visited-plain", "wall", "box"].map(
    (name) => parseInt(`${pen.colour(name).slice(1)}ff`, 16),
  );
  const image = new ImageData(right - left, bottom - top);
  const pixels = new DataView(image.data.buffer);
  for (let y = top, offset = 0; y < bottom; y++) {
    for (let x = left; x < right; x++, offset += 4) {
      const at = y * run.recording.width + x;
      const glyph = run.glyphs[at];
      if (glyph === "#") pixels.setUint32(offset, wall);
      else if (glyph === ".") pixels.setUint32(offset, run.trail[at] === NOT_VISITED ? floor : visited);
      else if (glyph !== " ") pixels.setUint32(offset, hasFigures ? floor : box);
    }
  }
  const small = new OffscreenCanvas(image.width, image.height);
  small.getContext("2d")?.putImageData(image, 0, 0);
  pen.context.imageSmoothingEnabled = pen.pixel > 1;
  pen.context.drawImage(small, left, top);
}

/**
 * @param {Pen} pen
 * @param {Area} area
 */
function paintGrid(pen, { left, top, right, bottom }) {
  const lines = new Path2D();
  for (let x = left; x < right; x++) lines.addPath(new Path2D(`M${x} ${top}V${bottom}`));
  for (let y = top; y < bottom; y++) lines.addPath(new Path2D(`M${left} ${y}H${right}`));
  // This mode leaves the blank space around a monkey map unpainted.
  pen.context.globalCompositeOperation = "source-atop";
  pen.stroke(lines, "grid", pen.pixel);
  pen.context.globalCompositeOperation = "source-over";
}

/**
 * Paints the boxes and the trail's marks. Each row is a path of its own, as one huge path draws slowly.
 * @param {Pen} pen
 * @param {Run} run
 * @param {Area} area
 */
function paintFigures(pen, run, { left, top, right, bottom }) {
  for (let y = top; y < bottom; y++) {
    const [boxes, trail] = [new Path2D(), new Path2D()];
    // A wide box may begin one cell to the left of the area.
    for (let x = Math.max(0, left - 1); x < right; x++) {
      const at = y * run.recording.width + x;
      addBox(boxes, { x, y }, run.glyphs[at]);
      if (run.glyphs[at] !== "." || run.trail[at] === NOT_VISITED) continue;
      if (run.isWarehouse) trail.rect(x + 0.47, y + 0.47, 0.06, 0.06);
      else addChevron(trail, { x, y }, run.trail[at], 0.2);
    }
    drawBoxes(pen, boxes, "box");
    pen.stroke(trail, "trail", 0.1);
  }
}

/**
 * Paints what the last step did, and the robot or the walker.
 * @param {Pen} pen
 * @param {Run} run
 * @param {number | undefined} pointedAt
 * @param {Area} face The face of the cube that is being painted.
 */
export function paintStep(pen, run, pointedAt, face = EVERYWHERE) {
  const { cell, facing, details } = run.now;
  const { moved = [], stuck = [], walls = [], lines = [] } = details;
  const [start, mover] = [run.place(run.recording.steps[0][1]), run.place(cell)];
  const blockers = walls.map((at) => run.place(at)).filter((wall) => isWithin(face, wall));
  const hasMover = isWithin(face, mover);

  // On a large board a mark covers several cells, so it could be cut off at the border of a face, and a wall's
  // cross could hide the walker's disc. Each mark is therefore moved in from the border, and the cross is moved
  // away from the disc. If the border stops the cross, the disc moves back instead.
  const crosses = blockers.map((wall) => clearOfBorder(pen, hasMover ? clearOfMark(pen, wall, mover) : wall, face));
  let disc = clearOfBorder(pen, mover, face);
  if (face !== EVERYWHERE && crosses.length) {
    const [{ x, y }, [dx, dy]] = [crosses[0], UNITS[facing]];
    disc = clearOfBorder(pen, clearOfMark(pen, { x: x - dx, y: y - dy }, crosses[0]), face);
  }

  if (hasMover && pen.pixel > 1 / SMALLEST_GRID) pen.fill(circle(disc, HALO * pen.pixel), "halo");
  if (isWithin(face, start)) drawStart(pen, clearOfBorder(pen, start, face));

  const walked = new Path2D();
  lines.forEach(([first, last, direction], index) => {
    // Where the walker crossed an edge, the line goes on to the border of the tile.
    const [from, to, [dx, dy]] = [run.place(first), run.place(last), UNITS[direction]];
    const [before, after] = [index > 0 ? 0.5 : 0, index < lines.length - 1 ? 0.5 : 0];
    walked.moveTo(from.x + 0.5 - before * dx, from.y + 0.5 - before * dy);
    walked.lineTo(to.x + 0.5 + after * dx, to.y + 0.5 + after * dy);
  });
  pen.highlight(walked, "here", Math.max(0.12, 2.5 * pen.pixel));

  // A robot that touches boxes shrinks to its own cell, or it would hide them.
  const radius = moved.length + stuck.length > 0 ? Math.min(0.5, pen.markRadius) : pen.markRadius;
  if (hasMover) drawMover(pen, disc, run.isWarehouse && run.step === 0 ? undefined : facing, radius);
  paintTouchedBoxes(pen, run);
  for (const cross of crosses) drawBlocker(pen, cross);
  if (pointedAt !== undefined) {
    const { x, y } = run.place(pointedAt);
    pen.highlight(new Path2D(`M${x} ${y}h1v1h-1z`), "text", 1.5 * pen.pixel);
  }
}

/**
 * Paints the boxes that the last move pushed, or pressed against in vain.
 * @param {Pen} pen
 * @param {Run} run
 */
function paintTouchedBoxes(pen, run) {
  const { moved = [], stuck = [] } = run.now.details;
  const [outlines, arrows] = [new Path2D(), new Path2D()];
  for (const at of [...moved, ...stuck]) addBox(outlines, run.place(at), run.glyphs[at]);
  drawBoxes(pen, outlines, moved.length ? "moved" : "stuck");
  if (pen.pixel > 1 / SMALLEST_GRID) return;
  for (const at of moved) addChevron(arrows, run.place(at), run.now.facing, 0.17);
  pen.stroke(arrows, "floor", 0.12);
}

/**
 * Moves a mark straight away from another, until they do not overlap.
 * @param {Pen} pen
 * @param {BoardPoint} mark
 * @param {BoardPoint} other
 */
function clearOfMark(pen, mark, other) {
  const [dx, dy] = [mark.x - other.x, mark.y - other.y];
  const stretch = Math.max(1, (2 * pen.markRadius) / Math.hypot(dx, dy));
  return { x: other.x + stretch * dx, y: other.y + stretch * dy };
}

/**
 * Moves a mark until the whole of it lies on a face.
 * @param {Pen} pen
 * @param {BoardPoint} mark
 * @param {Area} face
 */
function clearOfBorder(pen, { x, y }, { left, top, right, bottom }) {
  const inset = Math.max(0, pen.markRadius + 2 * pen.pixel - 0.5);
  return { x: clamp(x, left + inset, right - 1 - inset), y: clamp(y, top + inset, bottom - 1 - inset) };
}

/**
 * Paints an arrow and a letter along a glued edge. When folded, a pair's arrows lie tip to tip.
 * @param {Pen} pen
 * @param {Run} run
 * @param {Edge} edge
 * @param {"outside" | "inside"} where Whether they lie beside the face or on it.
 * @param {number} size How much they are enlarged.
 */
export function paintEdge(pen, run, { letter, first, last, along, outward }, where, size) {
  const { context } = pen;
  const pixel = pen.pixel * size;
  const [[alongX, alongY], [outX, outY]] = [UNITS[along], UNITS[outward]];
  const out = 0.5 + (where === "outside" ? 11 : -10) * pixel;
  // The arrow stops short of the corners, where two arrows may meet.
  const reach = 0.5 - 16 * pixel;
  const [tail, tip] = [first, last].map((cell, end) => {
    const [{ x, y }, forward] = [run.place(cell), end ? reach : -reach];
    return { x: x + out * outX + forward * alongX, y: y + out * outY + forward * alongY };
  });
  const middle = { x: (tail.x + tip.x) / 2, y: (tail.y + tip.y) / 2 };
  const arrow = new Path2D(`M${tail.x + 0.5} ${tail.y + 0.5}L${tip.x + 0.5} ${tip.y + 0.5}`);
  addChevron(arrow, tip, along, 4 * pixel);
  const colour = `edge-${letter}`;
  pen.stroke(arrow, colour, 2 * pixel);
  pen.fill(circle(middle, 8 * pixel), colour);

  // Browsers round a font's size, so text is drawn in pixels and not in cells.
  context.save();
  context.translate(middle.x + 0.5, middle.y + 0.5);
  context.scale(pixel, pixel);
  context.font = "bold 11px system-ui, sans-serif";
  context.textAlign = "center";
  context.fillStyle = pen.colour("panel");
  context.fillText(letter, 0, 4);
  context.restore();
}
