// The recording that the library wrote, and the board at any step of it.
//
// A cell is an index, counted row after row. A direction is 0 for right, 1 down, 2 left and 3 up.

/**
 * @typedef {object} Recording
 * @property {"warehouse" | "monkey-map"} puzzle
 * @property {number} part
 * @property {number} width
 * @property {number} height
 * @property {number} origin The number of the first row and column, as the answer counts them.
 * @property {string} glyphs Each cell at step 0 in the puzzle's notation, without the robot or walker.
 * @property {Net | null} net Only in part 2 of a monkey map.
 * @property {[move: string, cell: number, facing: number, score: number, details?: Details][]} steps
 *   The state after each step, from step 0.
 * @property {number} opensAt
 */

/**
 * @typedef {object} Details
 * @property {number[]} [walls] The walls that stopped the step.
 * @property {boolean} [blockedAtEdge] Whether the wall lies beyond an edge, so that it blocked a crossing.
 * @property {number[]} [stuck] The cells of the boxes that a blocked move pressed against.
 * @property {number[]} [moved] The cells that pushed boxes arrived in.
 * @property {string} [glyphs] What each of the `moved` cells then holds.
 * @property {number[]} [emptied] The cells that pushed boxes left open.
 * @property {[first: number, last: number, facing: number][]} [lines] The straight lines that a count
 *   walked. It crossed an edge between each line and the next.
 * @property {string} [text] A monkey map's step, as `gridjump trace` words it.
 */

/**
 * @typedef {object} Net
 * @property {number} side Tiles along a face.
 * @property {number[]} corners The top left cell of each face.
 * @property {Edge[]} edges The edges that folding glues together, two for each letter.
 */

/** @typedef {{letter: string, first: number, last: number, along: number, outward: number}} Edge */

export const ARROWS = ">v<^";
/** One step in each direction, as x and y. */
export const UNITS = [[1, 0], [0, 1], [-1, 0], [0, -1]];
export const NOT_VISITED = -1;

export class Run {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.isWarehouse = recording.puzzle === "warehouse";
    this.lastStep = recording.steps.length - 1;
    this.step = 0;
    this.glyphs = [...recording.glyphs];
    /** The last facing on each cell, or `NOT_VISITED`. */
    this.trail = new Int8Array(this.glyphs.length).fill(NOT_VISITED);
    this.#apply();
  }

  /** The move just made, and the state after it. */
  get now() {
    const [move, cell, facing, score, details = {}] = this.recording.steps[this.step];
    return { move, cell, facing, score, details };
  }

  /**
   * Goes to a step. To go back it plays again from the start, which is quick, as a step changes few cells.
   * @param {number} step
   */
  seek(step) {
    if (step < this.step) {
      this.glyphs = [...this.recording.glyphs];
      this.trail.fill(NOT_VISITED);
      this.step = -1;
    }
    while (this.step < step) {
      this.step++;
      this.#apply();
    }
  }

  #apply() {
    const { cell, facing, details } = this.now;
    const { moved = [], glyphs = "", emptied = [], lines = [] } = details;
    moved.forEach((at, index) => (this.glyphs[at] = glyphs[index]));
    for (const at of emptied) this.glyphs[at] = ".";
    for (const [first, last, direction] of lines) {
      const stride = UNITS[direction][0] + UNITS[direction][1] * this.recording.width;
      for (let at = first; at !== last + stride; at += stride) this.trail[at] = direction;
    }
    this.trail[cell] = facing;
  }

  /**
   * The nearest step whose details match, after this one or before it.
   * @param {(details: Details) => boolean} matches
   * @param {1 | -1} direction
   */
  find(matches, direction) {
    for (let step = this.step + direction; step > 0 && step <= this.lastStep; step += direction) {
      const details = this.recording.steps[step][4];
      if (details && matches(details)) return step;
    }
    return undefined;
  }

  /**
   * The column and row of a cell, from 0.
   * @param {number} cell
   */
  place(cell) {
    return { x: cell % this.recording.width, y: Math.floor(cell / this.recording.width) };
  }

  /** The board as `gridjump show` prints it. */
  text() {
    const cells = this.glyphs.map((glyph, at) => (this.isWarehouse ? glyph : (ARROWS[this.trail[at]] ?? glyph)));
    if (this.isWarehouse) cells[this.now.cell] = "@";
    const { width, height } = this.recording;
    const row = (/** @type {number} */ y) => cells.slice(y * width, (y + 1) * width).join("");
    return Array.from({ length: height }, (_, y) => `${row(y).trimEnd()}\n`).join("");
  }
}
