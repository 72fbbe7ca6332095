// Everything that the page says in words: the step, its neighbours, the place, the score and the legend.

import { byId, clearCanvas } from "./dom.js";
import { Pen, addBox, addChevron, drawBlocker, drawBoxes, drawMover, drawStart } from "./figures.js";

/** @import { Run } from "./run.js" */

const DIRECTIONS = ["right", "down", "left", "up"];
/** How many moves are listed on each side of the last one made. */
const NEIGHBOURS = 30;
/** How many places of boxes, or of walls, a step's line names. */
const MOST_PLACES = 100;

/**
 * @param {string} id
 * @param {string | number} text
 */
function setText(id, text) {
  const element = byId(id, HTMLElement);
  // Writing the same text again would undo the user's selection.
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/** @param {Run} run */
export function showStatus(run) {
  const { puzzle, part, origin, steps } = run.recording;
  const { cell, facing, score } = run.now;
  const { x, y } = run.place(cell);
  setText("puzzle", `${puzzle === "warehouse" ? "Warehouse Woes" : "Monkey Map"}, part ${part}`);
  setText("last-step", run.lastStep);
  setText("row", y + origin);
  setText("column", x + origin);
  setText("facing", DIRECTIONS[facing]);
  setText("score", score);
  setText("event", describeStep(run));

  const moves = (/** @type {number} */ from, /** @type {number} */ to) =>
    steps.slice(from, to).map(([move], index) => {
      const element = document.createElement("span");
      element.textContent = move;
      element.title = `Step ${from + index}`;
      element.dataset.step = String(from + index);
      return element;
    });
  byId("earlier", HTMLElement).replaceChildren(...moves(Math.max(1, run.step - NEIGHBOURS), run.step));
  setText("move", run.now.move || "start");
  byId("later", HTMLElement).replaceChildren(...moves(run.step + 1, run.step + 1 + NEIGHBOURS));
  if (byId("as-text", HTMLDetailsElement).open) setText("text", run.text());
}

/** @param {Run} run */
function describeStep(run) {
  const { facing, details } = run.now;
  if (run.step === 0) return "Before the first step";
  if (details.text) return details.text;
  const touched = (details.moved ?? details.stuck ?? []).filter((at) => run.glyphs[at] !== "]");
  const [lead, way] = [`Step ${run.step}:`, DIRECTIONS[facing]];
  const boxes = touched.length === 1 ? "1 box" : `${touched.length} boxes`;
  if (details.moved) return `${lead} pushed ${boxes} ${way}, to ${listPlaces(run, touched)}`;
  if (!details.walls) return `${lead} moved ${way}`;
  const walls = `the wall${details.walls.length > 1 ? "s" : ""} at ${listPlaces(run, details.walls)}`;
  return `${lead} blocked by ${walls}${details.stuck ? `, behind ${boxes} at ${listPlaces(run, touched)}` : ""}`;
}

/**
 * @param {Run} run
 * @param {number[]} cells
 */
function listPlaces(run, cells) {
  const named = cells.toSorted((a, b) => a - b).slice(0, MOST_PLACES);
  const places = named.map((at) => `(${coordinates(run, at).join(", ")})`).join(", ");
  return cells.length > named.length ? `${places} and ${cells.length - named.length} more` : places;
}

/**
 * The row and column of a cell, as the answer counts them.
 * @param {Run} run
 * @param {number} cell
 */
function coordinates(run, cell) {
  const { x, y } = run.place(cell);
  return [y + run.recording.origin, x + run.recording.origin];
}

/**
 * @param {Run} run
 * @param {number | undefined} cell
 */
export function showPointedAt(run, cell) {
  const [row, column] = cell === undefined ? [] : coordinates(run, cell);
  setText("pointed-at", cell === undefined ? "" : `row ${row}, column ${column}`);
}

/** @param {Run} run */
export function showLegend(run) {
  const at = { x: 0, y: 0 };
  const [square, box, chevron] = [new Path2D("M0 0h1v1h-1z"), new Path2D(), new Path2D()];
  addBox(box, at, "O");
  addChevron(chevron, at, 0, 0.2);
  /** @type {[label: string, ground: string, draw?: (pen: Pen) => void][]} */
  const entries = [
    [run.isWarehouse ? "robot" : "walker", "floor", (pen) => drawMover(pen, at, 0)],
    ["start", "floor", (pen) => drawStart(pen, at)],
    ["wall", "wall"],
    ["blocks the move", "wall", (pen) => drawBlocker(pen, at)],
  ];
  if (run.isWarehouse) {
    entries.push(
      ["visited", "visited", (pen) => pen.stroke(new Path2D("M.47 .47h.06v.06h-.06z"), "trail", 0.1)],
      ["box", "floor", (pen) => drawBoxes(pen, box, "box")],
      ["stuck", "floor", (pen) => drawBoxes(pen, box, "stuck")],
      ["pushed", "floor", (pen) => (drawBoxes(pen, box, "moved"), pen.stroke(chevron, "floor", 0.12))],
    );
  } else {
    entries.push(["last facing", "visited", (pen) => pen.stroke(chevron, "trail", 0.1)]);
  }
  const items = entries.map(([label, ground, draw]) => {
    const [item, canvas] = [document.createElement("li"), document.createElement("canvas")];
    const pen = new Pen(clearCanvas(canvas, 18, 18), 18);
    pen.fill(square, ground);
    draw?.(pen);
    item.append(canvas, label);
    return item;
  });
  byId("legend", HTMLElement).replaceChildren(...items);
}
