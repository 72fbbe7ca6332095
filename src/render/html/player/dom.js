// Small helpers for the document.

/**
 * The element with this id, which must be of this type.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`#${id} is not a ${type.name}`);
  return element;
}

/**
 * Clears a canvas, and gives it the screen's resolution for a size in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function clearCanvas(canvas, width, height) {
  canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.lineCap = context.lineJoin = "round";
  return context;
}

/**
 * Calls `onDrag` with each movement, in CSS pixels, of a mouse or finger that is held down on `element`.
 * @param {HTMLElement} element
 * @param {(right: number, down: number) => void} onDrag
 */
export function listenForDrag(element, onDrag) {
  /** @type {PointerEvent | undefined} */
  let last;
  element.addEventListener("pointerdown", (event) => {
    if (event.isPrimary && event.button === 0) last = event;
  });
  addEventListener("pointermove", (event) => {
    if (last?.pointerId !== event.pointerId) return;
    onDrag(event.clientX - last.clientX, event.clientY - last.clientY);
    last = event;
  });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (last = undefined));
}

/** @typedef {{element: Element, x: number, y: number}} Spot An element, and a point in its own CSS pixels. */

/** @typedef {{x: number, y: number}} WindowPoint A point in the window, or in that of the page around a frame. */

/** @returns {WindowPoint} */
function frameCorner() {
  return window.frameElement?.getBoundingClientRect() ?? { x: 0, y: 0 };
}

/**
 * The place of a pointer's event, in terms that still hold after the page around a frame has scrolled.
 * @param {PointerEvent} event
 * @returns {WindowPoint}
 */
export function windowPoint({ clientX, clientY }) {
  const { x, y } = frameCorner();
  return { x: x + clientX, y: y + clientY };
}

/**
 * What lies at a point now, however the views have moved since the pointer came there.
 * @param {WindowPoint} point
 */
export function spotUnder(point) {
  const corner = frameCorner();
  const [clientX, clientY] = [point.x - corner.x, point.y - corner.y];
  const element = document.elementFromPoint(clientX, clientY);
  /** @type {Spot | undefined} */
  let spot;
  // The browser undoes an element's 3D transform only to compute an event's offset, so a made-up event is sent.
  const probe = new PointerEvent("probe", { clientX, clientY });
  element?.addEventListener("probe", () => (spot = { element, x: probe.offsetX, y: probe.offsetY }), { once: true });
  element?.dispatchEvent(probe);
  return spot;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}
