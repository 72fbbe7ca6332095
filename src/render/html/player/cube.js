// The cube. Each face is a canvas that CSS places in space, so the browser does the projection.

import { byId, clamp, clearCanvas, listenForDrag, listenForPointing } from "./dom.js";
import { Pen } from "./figures.js";
import { boundingSphere, facingViewer, placeFaces } from "./fold.js";
import { paintCells, paintEdge, paintStep } from "./paint.js";

/** @import { Net, Run } from "./run.js" */

/** How far the walker's face is turned aside, in degrees, so that the two faces nearest the walker show. */
const TILT = 29;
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
  /** The user's own rotation of the cube. Without one, the cube faces the walker. @type {DOMMatrix | undefined} */
  #turned;
  #animation = 0;

  /**
   * @param {Run} run
   * @param {Net} net
   * @param {(cell?: number) => void} onPoint
   */
  constructor(run, net, onPoint) {
    this.#run = run;
    this.#net = net;
    this.#faces = net.corners.map((corner) => {
      const element = this.#cube.appendChild(document.createElement("div"));
      const canvas = element.appendChild(document.createElement("canvas"));
      const tile = (/** @type {number} */ pixels) =>
        clamp(Math.floor((pixels / canvas.clientWidth) * net.side), 0, net.side - 1);
      listenForPointing(canvas, (event) =>
        onPoint(event && corner + tile(event.offsetY) * run.recording.width + tile(event.offsetX)),
      );
      return { element, canvas, ...run.place(corner) };
    });
    listenForDrag(this.#scene, (right, down) => this.turn(right, down));
    this.#slider.addEventListener("input", () => {
      cancelAnimationFrame(this.#animation);
      this.#place(false);
    });
    this.#button.addEventListener("click", () => this.#animateFold(this.#folded < 0.5 ? 1 : 0));
    this.#follows.addEventListener("change", () => {
      this.#turned = this.#follows.checked ? undefined : this.#rotation();
      this.#place(true);
    });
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
   * Turns the cube as a drag of so many pixels does.
   * @param {number} right
   * @param {number} down
   */
  turn(right, down) {
    const degrees = Math.hypot(right, down) * DEGREES_PER_PIXEL;
    this.#turned = new DOMMatrix().rotateAxisAngle(-down, right, 0, degrees).multiply(this.#rotation());
    this.#place(false);
  }

  /** Turns back to the walker at the next `draw`, unless the user has switched that off. */
  follow() {
    if (this.#follows.checked) this.#turned = undefined;
  }

  /** @param {number | undefined} pointedAt */
  draw(pointedAt) {
    const [run, size, { side, edges }] = [this.#run, this.#size, this.#net];
    for (const face of this.#faces) {
      const pen = new Pen(clearCanvas(face.canvas, size, size), size / side);
      pen.context.translate(-face.x, -face.y);
      paintCells(pen, run, { left: face.x, top: face.y, right: face.x + side, bottom: face.y + side });
      for (const edge of edges.filter(({ first }) => this.#faceOf(first) === face)) {
        paintEdge(pen, run, edge, "inside", clamp(size / 230, 0.8, 1.5));
      }
      paintStep(pen, run, pointedAt);
    }
    this.#place(true);
  }

  /** @param {number} cell */
  #faceOf(cell) {
    const { x, y } = this.#run.place(cell);
    const within = (/** @type {number} */ offset) => offset >= 0 && offset < this.#net.side;
    return this.#faces.filter((face) => within(x - face.x) && within(y - face.y))[0];
  }

  #rotation() {
    if (this.#turned) return this.#turned;
    const { cell } = this.#run.now;
    const [face, { x, y }] = [this.#faceOf(cell), this.#run.place(cell)];
    const tilt = (/** @type {number} */ offset) => (2 * offset < this.#net.side ? TILT : -TILT) * this.#folded;
    const upright = facingViewer(placeFaces(this.#net, 1, this.#folded)[this.#faces.indexOf(face)]);
    return new DOMMatrix().rotate(-tilt(y - face.y), 0, 0).rotate(0, tilt(x - face.x), 0).multiply(upright);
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
