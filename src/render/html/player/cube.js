// The cube. Each face is a canvas that CSS places in space, so the browser does the projection.

import { byId, clamp, clearCanvas, listenForDrag } from "./dom.js";
import { Pen } from "./figures.js";
import { boundingSphere, facingViewer, placeFaces, shareOfRotation } from "./fold.js";
import { isWithin, paintCells, paintEdge, paintStep } from "./paint.js";
import { UNITS } from "./run.js";

/** @import { Net, Run } from "./run.js" */

/** How far the walker's face is turned aside, in degrees, so that the two faces nearest the walker show. */
const TILT = 29;
/** How far it is turned towards the other face of a crossing. */
const CROSSING_TILT = 42;
const DEGREES_PER_PIXEL = 0.5;
const FOLD_MILLISECONDS = 1400;

export class CubeView {
  #scene = byId("scene", HTMLElement);
  #cube = byId("cube", HTMLElement);
  #slider = byId("folded", HTMLInputElement);
  #button = byId("fold", HTMLButtonElement);
  #follows = byId("follow", HTMLInputElement);
  #run;
  #net;
  #faces;
  #onMove;
  /** The state of the run that the cube is turned towards. */
  #subject;
  /** The user's own rotation on top of that, and how far the net was folded when it was made. */
  #turned = { rotation: new DOMMatrix(), folded: 1 };
  #animation = 0;

  /**
   * @param {Run} run
   * @param {Net} net
   * @param {() => void} onMove Is called when the faces have moved on the screen.
   */
  constructor(run, net, onMove) {
    this.#run = run;
    this.#net = net;
    this.#onMove = onMove;
    this.#subject = run.now;
    this.#faces = net.corners.map((corner) => {
      const element = this.#cube.appendChild(document.createElement("div"));
      const canvas = element.appendChild(document.createElement("canvas"));
      const { x, y } = run.place(corner);
      return { element, canvas, area: { left: x, top: y, right: x + net.side, bottom: y + net.side } };
    });
    listenForDrag(this.#scene, (right, down) => this.turn(right, down));
    this.#slider.addEventListener("input", () => {
      cancelAnimationFrame(this.#animation);
      this.#place(false);
    });
    this.#button.addEventListener("click", () => this.#animateFold(this.#folded < 0.5 ? 1 : 0));
    this.#follows.addEventListener("change", () => {
      this.follow();
      this.#place(true);
    });
    this.#cube.addEventListener("transitionend", onMove);
    byId("cube-view", HTMLElement).hidden = false;
  }

  /** From 0 for the flat net to 1 for the cube. */
  get #folded() {
    return this.#slider.valueAsNumber / 100;
  }

  /** The radius in pixels of the sphere that the cube or the net may fill. */
  get #radius() {
    return 0.47 * Math.max(1, Math.min(this.#scene.clientWidth, this.#scene.clientHeight));
  }

  /** Pixels along a face of the folded cube. */
  get #size() {
    return Math.ceil((2 * this.#radius) / Math.sqrt(3));
  }

  /**
   * Turns the cube as a drag of so many pixels does. The flat net always faces the viewer.
   * @param {number} right
   * @param {number} down
   */
  turn(right, down) {
    if (this.#folded === 0) return;
    const degrees = Math.hypot(right, down) * DEGREES_PER_PIXEL;
    const rotation = new DOMMatrix().rotateAxisAngle(-down, right, 0, degrees).multiply(this.#ownRotation());
    this.#turned = { rotation, folded: this.#folded };
    this.#place(false);
  }

  /** Turns back to the walker at the next `draw`, unless the user has switched that off. */
  follow() {
    if (!this.#follows.checked) return;
    this.#subject = this.#run.now;
    this.#turned.rotation = new DOMMatrix();
  }

  /** @param {import("./dom.js").Spot} spot */
  cellAt({ element, x, y }) {
    const area = this.#faces.find(({ canvas }) => canvas === element)?.area;
    const { side } = this.#net;
    const tile = (/** @type {number} */ pixels) =>
      clamp(Math.floor((pixels / element.clientWidth) * side), 0, side - 1);
    return area && (area.top + tile(y)) * this.#run.recording.width + area.left + tile(x);
  }

  /** @param {number | undefined} pointedAt */
  draw(pointedAt) {
    const [run, size, { side, edges }] = [this.#run, this.#size, this.#net];
    for (const face of this.#faces) {
      const pen = new Pen(clearCanvas(face.canvas, size, size), size / side);
      pen.context.translate(-face.area.left, -face.area.top);
      paintCells(pen, run, face.area);
      for (const edge of edges.filter(({ first }) => this.#faceOf(first) === face)) {
        paintEdge(pen, run, edge, "inside", clamp(size / 230, 0.8, 1.5));
      }
      paintStep(pen, run, pointedAt, face.area);
    }
    this.#place(true);
  }

  /** @param {number} cell */
  #faceOf(cell) {
    return this.#faces.filter(({ area }) => isWithin(area, this.#run.place(cell)))[0];
  }

  /** The user's rotation fades as the net flattens, so that the flat net faces the viewer. */
  #ownRotation() {
    return shareOfRotation(this.#turned.rotation, Math.min(1, this.#folded / this.#turned.folded));
  }

  /** The way from the walker's face to the face of the wall that stopped it, or else to the face that it left. */
  #towardsOtherFace() {
    const { cell, facing, details } = this.#subject;
    const { walls = [], lines = [] } = details;
    if (walls.some((wall) => this.#faceOf(wall) !== this.#faceOf(cell))) return UNITS[facing];
    return lines.length > 1 ? UNITS[facing].map((unit) => -unit) : [0, 0];
  }

  #rotation() {
    const { cell } = this.#subject;
    const [face, { x, y }, towards] = [this.#faceOf(cell), this.#run.place(cell), this.#towardsOtherFace()];
    const [right, down] = [x - face.area.left, y - face.area.top].map(
      (offset, axis) => (towards[axis] * CROSSING_TILT || (2 * offset < this.#net.side ? -TILT : TILT)) * this.#folded,
    );
    const upright = facingViewer(placeFaces(this.#net, 1, this.#folded)[this.#faces.indexOf(face)]);
    return this.#ownRotation().rotate(down, 0, 0).rotate(0, -right, 0).multiply(upright);
  }

  /** @param {boolean} eased Whether a change of rotation is animated. A drag or a fold must not lag. */
  #place(eased) {
    const size = this.#size;
    const places = placeFaces(this.#net, size, this.#folded);
    const { x, y, z, radius } = boundingSphere(places, size);
    const fit = new DOMMatrix().scale3d(this.#radius / radius).translate(-x, -y, -z);
    this.#faces.forEach(({ element }, face) => (element.style.transform = fit.multiply(places[face]).toString()));
    this.#scene.style.setProperty("--face", `${size}px`);
    this.#cube.classList.toggle("eased", eased);
    this.#cube.style.transform = this.#rotation().toString();
    this.#button.textContent = this.#folded < 0.5 ? "Fold" : "Unfold";
    this.#scene.classList.toggle("draggable", this.#folded > 0);
    this.#onMove();
  }

  /** @param {number} target */
  #animateFold(target) {
    const [from, began] = [this.#folded, performance.now()];
    const isInstant = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const frame = () => {
      const done = isInstant ? 1 : Math.min(1, (performance.now() - began) / FOLD_MILLISECONDS);
      this.#slider.valueAsNumber = 100 * (from + (target - from) * (0.5 - Math.cos(Math.PI * done) / 2));
      this.#place(false);
      if (done < 1) this.#animation = requestAnimationFrame(frame);
    };
    cancelAnimationFrame(this.#animation);
    frame();
  }
}
