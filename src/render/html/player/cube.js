// The cube. Each face is a canvas that CSS places in space, so the browser does the projection.

import { byId, clamp, clearCanvas, listenForDrag } from "./dom.js";
import { Pen } from "./figures.js";
import { boundingSphere, facingViewer, partialRotation, placeFaces } from "./fold.js";
import { isWithin, paintCells, paintEdge, paintStep } from "./paint.js";
import { UNITS } from "./run.js";

/** @import { Net, Run } from "./run.js" */

/** How far the walker's face is turned aside, in degrees, so that the two faces nearest the walker show. */
const TILT = 29;
/** How far it is turned towards the other face of a crossing. */
const CROSSING_TILT = 42;
/** A face is readable if its normal is within 60 degrees of the viewer. A closed cube always has such a face. */
const READABLE_COSINE = 0.5;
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
  #drawSoon;
  /** The step whose walker the cube is turned towards. It stays behind if "Follow the walker" is off. */
  #subject;
  /** The user's own rotation on top of that, and how far the net was folded when it was made. */
  #turned = { rotation: new DOMMatrix(), folded: 1 };
  #animation = 0;

  /**
   * @param {Run} run
   * @param {Net} net
   * @param {() => void} drawSoon
   */
  constructor(run, net, drawSoon) {
    this.#run = run;
    this.#net = net;
    this.#drawSoon = drawSoon;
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
      this.#redraw({ eased: false });
    });
    this.#button.addEventListener("click", () => this.#animateFold(this.#folded < 0.5 ? 1 : 0));
    this.#follows.addEventListener("change", () => this.follow());
    // When the cube has come to rest, another tile may lie under the pointer.
    this.#cube.addEventListener("transitionend", drawSoon);
    byId("cube-view", HTMLElement).hidden = false;
  }

  /** From 0 for the flat net to 1 for the cube. */
  get #folded() {
    return this.#slider.valueAsNumber / 100;
  }

  /** @param {number} size */
  #placeFaces(size) {
    return placeFaces(this.#faces.map(({ area }) => area), size, this.#folded);
  }

  /**
   * Pixels along a face, which shrinks as the net unfolds. Faces are painted at this size rather than scaled
   * to it, so that the marks and letters on them stay large enough to see.
   */
  get #size() {
    const radius = 0.47 * Math.max(1, Math.min(this.#scene.clientWidth, this.#scene.clientHeight));
    return Math.ceil(radius / boundingSphere(this.#placeFaces(1), 1).radius);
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
    this.#redraw({ eased: false });
  }

  /** Turns back to the walker, unless the user has switched that off. */
  follow() {
    if (!this.#follows.checked) return;
    this.#subject = this.#run.now;
    this.#turned.rotation = new DOMMatrix();
    this.#redraw({ eased: true });
  }

  /** @param {{eased: boolean}} motion Whether the change of rotation is animated. A drag or a fold must not lag. */
  #redraw({ eased }) {
    this.#cube.classList.toggle("eased", eased);
    this.#drawSoon();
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
    this.#placeInSpace(size);
  }

  /** @param {number} cell */
  #faceOf(cell) {
    return this.#faces.filter(({ area }) => isWithin(area, this.#run.place(cell)))[0];
  }

  /**
   * The user's rotation. It fades as the net flattens, so that the flat net faces the viewer. The back of the
   * net is blank, so the rotation is also cut short while it would leave no face readable.
   */
  #ownRotation() {
    const faces = this.#placeFaces(1).map((face) => this.#towardsWalker().multiply(face));
    for (let fraction = Math.min(1, this.#folded / this.#turned.folded); ; fraction -= 0.005) {
      const rotation = partialRotation(this.#turned.rotation, fraction);
      if (fraction <= 0 || faces.some((face) => rotation.multiply(face).m33 > READABLE_COSINE)) return rotation;
    }
  }

  /**
   * At a crossing, the direction from the walker's face to the other face: the one whose wall stopped the
   * walker, or else the one that it has just left. At any other step this is `[0, 0]`.
   */
  #towardsOtherFace() {
    const { cell, facing, details } = this.#subject;
    const { walls = [], lines = [] } = details;
    if (walls.some((wall) => this.#faceOf(wall) !== this.#faceOf(cell))) return UNITS[facing];
    return lines.length > 1 ? UNITS[facing].map((unit) => -unit) : [0, 0];
  }

  /** The rotation that shows the walker's face, tilted so that its nearest neighbours show too. */
  #towardsWalker() {
    const { cell } = this.#subject;
    const [face, { x, y }, towards] = [this.#faceOf(cell), this.#run.place(cell), this.#towardsOtherFace()];
    const [right, down] = [x - face.area.left, y - face.area.top].map(
      (offset, axis) => (towards[axis] * CROSSING_TILT || (2 * offset < this.#net.side ? -TILT : TILT)) * this.#folded,
    );
    const upright = facingViewer(this.#placeFaces(1)[this.#faces.indexOf(face)]);
    return new DOMMatrix().rotate(down, 0, 0).rotate(0, -right, 0).multiply(upright);
  }

  /** @param {number} size */
  #placeInSpace(size) {
    const places = this.#placeFaces(size);
    const { x, y, z } = boundingSphere(places, size);
    const centre = new DOMMatrix().translate(-x, -y, -z);
    this.#faces.forEach(({ element }, face) => (element.style.transform = centre.multiply(places[face]).toString()));
    this.#scene.style.setProperty("--face", `${size}px`);
    this.#cube.style.transform = this.#ownRotation().multiply(this.#towardsWalker()).toString();
    this.#button.textContent = this.#folded < 0.5 ? "Fold" : "Unfold";
    this.#scene.classList.toggle("draggable", this.#folded > 0);
  }

  /** @param {number} target */
  #animateFold(target) {
    const [from, began] = [this.#folded, performance.now()];
    const isInstant = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const frame = () => {
      const done = isInstant ? 1 : Math.min(1, (performance.now() - began) / FOLD_MILLISECONDS);
      this.#slider.valueAsNumber = 100 * (from + (target - from) * (0.5 - Math.cos(Math.PI * done) / 2));
      this.#redraw({ eased: false });
      if (done < 1) this.#animation = requestAnimationFrame(frame);
    };
    cancelAnimationFrame(this.#animation);
    frame();
  }
}
