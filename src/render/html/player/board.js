// The flat view of the board. It can be zoomed and dragged, and it keeps the robot or the walker in sight.

import { byId, clamp, clearCanvas, listenForDrag } from "./dom.js";
import { Pen } from "./figures.js";
import { paintCells, paintEdge, paintStep } from "./paint.js";

/** @import { Run } from "./run.js" */

/** Sizes in pixels. */
const LARGEST_CELL = 96;
const BOARD_MARGIN = 20;
/** On a face smaller than this, the letters and arrows of its edges shrink too. */
const FULL_SIZE_FACE = 75;

export class BoardView {
  #canvas = byId("board", HTMLCanvasElement);
  #run;
  /** At 1 the whole board fits. */
  #zoom = 1;
  /** The point of the board that is at the middle of the canvas, in cells. */
  #centre = { x: 0, y: 0 };

  /**
   * @param {Run} run
   * @param {() => void} redraw
   */
  constructor(run, redraw) {
    this.#run = run;
    listenForDrag(this.#canvas, (right, down) => {
      this.#centre = { x: this.#centre.x - right / this.#scale, y: this.#centre.y - down / this.#scale };
      redraw();
    });
    for (const [id, factor] of /** @type {const} */ ([["zoom-in", 2], ["zoom-out", 0.5]])) {
      byId(id, HTMLButtonElement).addEventListener("click", () => {
        if (factor < 1 || this.#scale < LARGEST_CELL) this.#zoom = Math.max(1, this.#zoom * factor);
        this.#canvas.classList.toggle("draggable", this.#zoom > 1);
        this.#centre = run.place(run.now.cell);
        redraw();
      });
    }
  }

  /** Pixels along a cell. */
  get #scale() {
    const { width, height } = this.#run.recording;
    const [across, down] = [this.#canvas.clientWidth, this.#canvas.clientHeight].map((pixels) =>
      Math.max(1, pixels - 2 * BOARD_MARGIN),
    );
    return Math.min(across / width, down / height, LARGEST_CELL) * this.#zoom;
  }

  /** Half of the canvas's width and height, in cells. */
  get #halfView() {
    return { x: this.#canvas.clientWidth / 2 / this.#scale, y: this.#canvas.clientHeight / 2 / this.#scale };
  }

  /** @param {import("./dom.js").Spot} spot */
  cellAt(spot) {
    if (spot.element !== this.#canvas) return undefined;
    const { width, glyphs } = this.#run.recording;
    const x = Math.floor(this.#centre.x - this.#halfView.x + spot.x / this.#scale);
    const y = Math.floor(this.#centre.y - this.#halfView.y + spot.y / this.#scale);
    return x >= 0 && x < width && (glyphs[y * width + x] ?? " ") !== " " ? y * width + x : undefined;
  }

  /** Scrolls as little as keeps the robot or the walker in the middle half of the view. */
  follow() {
    const here = this.#run.place(this.#run.now.cell);
    for (const axis of /** @type {const} */ (["x", "y"])) {
      const slack = this.#halfView[axis] / 2;
      this.#centre[axis] = clamp(this.#centre[axis], here[axis] + 0.5 - slack, here[axis] + 0.5 + slack);
    }
  }

  /** @param {number | undefined} pointedAt */
  draw(pointedAt) {
    const [run, scale, halfView] = [this.#run, this.#scale, this.#halfView];
    const { width, height, net } = run.recording;
    // The view stops at the board's margin, and a board that fits is centred.
    for (const [axis, size] of /** @type {const} */ ([["x", width], ["y", height]])) {
      const nearest = Math.min(halfView[axis] - BOARD_MARGIN / scale, size / 2);
      this.#centre[axis] = clamp(this.#centre[axis], nearest, size - nearest);
    }
    const [left, top] = [this.#centre.x - halfView.x, this.#centre.y - halfView.y];
    const pen = new Pen(clearCanvas(this.#canvas, this.#canvas.clientWidth, this.#canvas.clientHeight), scale);
    pen.context.translate(-left, -top);
    paintCells(pen, run, {
      left: clamp(Math.floor(left), 0, width - 1),
      top: clamp(Math.floor(top), 0, height - 1),
      right: clamp(Math.floor(left + 2 * halfView.x) + 1, 1, width),
      bottom: clamp(Math.floor(top + 2 * halfView.y) + 1, 1, height),
    });
    if (net) {
      const faces = new Path2D();
      for (const { x, y } of net.corners.map((corner) => run.place(corner))) faces.rect(x, y, net.side, net.side);
      pen.stroke(faces, "wall", pen.pixel);
    }
    paintStep(pen, run, pointedAt);
    const size = clamp(((net?.side ?? 0) * scale) / FULL_SIZE_FACE, 0.7, 1);
    for (const edge of net?.edges ?? []) paintEdge(pen, run, edge, "outside", size);
  }
}
