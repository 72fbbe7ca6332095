// Draws the things that stand on a board. Each has a shape of its own, so that none depends on colour.

import { UNITS } from "./run.js";

/** Marks keep this radius in pixels, so that they can be found on a large board. */
const SMALLEST_MARK = 6;

/** Draws on a canvas in the board's coordinates, where a cell is one unit square. */
export class Pen {
  #style = getComputedStyle(document.documentElement);

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} scale Pixels along a cell.
   */
  constructor(context, scale) {
    this.context = context;
    this.pixel = 1 / scale;
    this.markRadius = Math.max(0.42, SMALLEST_MARK / scale);
    context.scale(scale, scale);
  }

  /** @param {string} name A colour that the style sheet defines. */
  colour(name) {
    return this.#style.getPropertyValue(`--${name}`);
  }

  /**
   * @param {Path2D} path
   * @param {string} colour
   */
  fill(path, colour) {
    this.context.fillStyle = this.colour(colour);
    this.context.fill(path);
  }

  /**
   * @param {Path2D} path
   * @param {string} colour
   * @param {number} width
   */
  stroke(path, colour, width) {
    this.context.strokeStyle = this.colour(colour);
    this.context.lineWidth = width;
    this.context.stroke(path);
  }

  /**
   * Strokes a line with a pale border, which stands out from whatever lies below.
   * @param {Path2D} path
   * @param {string} colour
   * @param {number} width
   */
  highlight(path, colour, width) {
    this.stroke(path, "floor", width + 2 * this.pixel);
    this.stroke(path, colour, width);
  }
}

/**
 * Adds an arrowhead to a path.
 * @param {Path2D} path
 * @param {{x: number, y: number}} cell
 * @param {number} direction
 * @param {number} size
 */
export function addChevron(path, { x, y }, direction, size) {
  const [dx, dy] = UNITS[direction].map((unit) => unit * size);
  path.moveTo(x + 0.5 - dx / 2 - dy, y + 0.5 - dy / 2 - dx);
  path.lineTo(x + 0.5 + dx * 0.7, y + 0.5 + dy * 0.7);
  path.lineTo(x + 0.5 - dx / 2 + dy, y + 0.5 - dy / 2 + dx);
}

/**
 * Adds the outline of the box that begins at a cell, if one does.
 * @param {Path2D} path
 * @param {{x: number, y: number}} cell
 * @param {string} glyph
 */
export function addBox(path, { x, y }, glyph) {
  if (glyph === "O" || glyph === "[") path.roundRect(x + 0.1, y + 0.1, glyph === "O" ? 0.8 : 1.8, 0.8, 0.12);
}

/**
 * @param {{x: number, y: number}} cell
 * @param {number} radius
 */
export function circle({ x, y }, radius) {
  const path = new Path2D();
  path.arc(x + 0.5, y + 0.5, radius, 0, 2 * Math.PI);
  return path;
}

/**
 * @param {Pen} pen
 * @param {Path2D} outlines
 * @param {"box" | "moved" | "stuck"} state
 */
export function drawBoxes(pen, outlines, state) {
  pen.fill(outlines, state === "moved" ? "moved" : "box");
  if (state === "box") pen.stroke(outlines, "box-rim", 0.07);
  else if (state === "moved") pen.stroke(outlines, "text", Math.max(0.13, pen.pixel));
  else pen.stroke(outlines, "blocked", Math.max(0.13, 1.5 * pen.pixel));
}

/**
 * Marks a wall that stopped a step with a cross.
 * @param {Pen} pen
 * @param {{x: number, y: number}} cell
 */
export function drawBlocker(pen, { x, y }) {
  const arm = 0.65 * pen.markRadius;
  const cross = new Path2D();
  for (const slope of [1, -1]) {
    cross.moveTo(x + 0.5 - arm, y + 0.5 - slope * arm);
    cross.lineTo(x + 0.5 + arm, y + 0.5 + slope * arm);
  }
  pen.highlight(cross, "blocked", 0.55 * arm);
}

/**
 * Marks where the run began with a ring.
 * @param {Pen} pen
 * @param {{x: number, y: number}} cell
 */
export function drawStart(pen, cell) {
  pen.stroke(circle(cell, 0.9 * pen.markRadius), "here", pen.markRadius / 6);
}

/**
 * Draws the robot or the walker as a disc, with an arrow if it has a facing.
 * @param {Pen} pen
 * @param {{x: number, y: number}} cell
 * @param {number} [facing]
 */
export function drawMover(pen, cell, facing, radius = pen.markRadius) {
  const disc = circle(cell, radius);
  pen.stroke(disc, "floor", 3 * pen.pixel);
  pen.fill(disc, "here");
  if (facing === undefined) return;
  const arrow = new Path2D();
  addChevron(arrow, cell, facing, 0.48 * radius);
  pen.stroke(arrow, "floor", 0.28 * radius);
}
