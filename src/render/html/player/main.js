// Connects the controls to the run, and the run to its views.

import { BoardView } from "./board.js";
import { CubeView } from "./cube.js";
import { byId, clamp, spotUnder, windowPoint } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { Run, UNITS } from "./run.js";
import { showLegend, showPointedAt, showStatus } from "./status.js";

/** Browsers refuse to change the address much more often than this. */
const ADDRESS_MILLISECONDS = 400;

const run = new Run(JSON.parse(byId("recording", HTMLScriptElement).text));
const board = new BoardView(run, drawSoon);
const cube = run.recording.net && new CubeView(run, run.recording.net, drawSoon);

const slider = byId("slider", HTMLInputElement);
const stepBox = byId("step", HTMLInputElement);
const playButton = byId("play", HTMLButtonElement);
const speed = byId("speed", HTMLSelectElement);

/**
 * Where the mouse or a finger last was, unless the mouse has left.
 * @type {import("./dom.js").WindowPoint | undefined}
 */
let pointer;
/** @type {number | undefined} */
let pointedAt;
/** The timer that will put the step into the address, or 0 if it is there. */
let addressTimer = 0;
/** The requested animation frames. Each is 0 when there is none. */
let [drawFrame, playFrame] = [0, 0];

function drawSoon() {
  drawFrame ||= requestAnimationFrame(() => {
    drawFrame = 0;
    board.draw(pointedAt);
    cube?.draw(pointedAt);
    findPointedAt();
  });
}

/** Updates the cell that is pointed at. It must be called whenever the pointer or a view has moved. */
function findPointedAt() {
  const spot = pointer && spotUnder(pointer);
  const cell = spot && (board.cellAt(spot) ?? cube?.cellAt(spot));
  if (cell === pointedAt) return;
  pointedAt = cell;
  showPointedAt(run, cell);
  drawSoon();
}

/**
 * The kinds of step that the user can jump to.
 * @type {Record<string, (details: import("./run.js").Details) => boolean>}
 */
const EVENTS = {
  push: ({ moved }) => Boolean(moved),
  blocked: ({ walls }) => Boolean(walls),
  crossing: ({ lines = [], blockedAtEdge = false }) => lines.length > 1 || blockedAtEdge,
};
const jumps = Object.entries(EVENTS).flatMap(([kind, matches]) =>
  /** @type {const} */ ([["previous", -1], ["next", 1]]).map(([name, direction]) => ({
    button: byId(`${name}-${kind}`, HTMLButtonElement),
    target: () => run.find(matches, direction),
  })),
);

/** @param {number} step */
function show(step) {
  run.seek(clamp(Math.trunc(step), 0, run.lastStep));
  slider.value = stepBox.value = String(run.step);
  // The `disabled` attribute would take the keyboard's focus from the button, so it is only marked as disabled.
  for (const { button, target } of jumps) button.ariaDisabled = String(target() === undefined);
  showStatus(run);
  board.follow();
  cube?.follow();
  drawSoon();
  addressTimer ||= window.setTimeout(putStepInAddress, ADDRESS_MILLISECONDS);
}

/** @param {number} step */
function stopAt(step) {
  setPlaying(false);
  show(step);
}

/** @param {boolean} playing */
function setPlaying(playing) {
  cancelAnimationFrame(playFrame);
  playFrame = 0;
  playButton.textContent = playing ? "Pause" : "Play";
  // A screen reader announces each step, except during playback.
  byId("event", HTMLElement).ariaLive = playing ? "off" : "polite";
  if (!playing) return;
  if (run.step === run.lastStep) show(0);
  let [stepsDue, lastTime] = [0, performance.now()];
  playFrame = requestAnimationFrame(function advance(time) {
    // A hidden tab gets no frames, and the run does not catch up on that time.
    stepsDue += (clamp(time - lastTime, 0, 250) / 1000) * Number(speed.value);
    lastTime = time;
    if (stepsDue >= 1) show(run.step + stepsDue);
    stepsDue %= 1;
    if (run.step === run.lastStep) setPlaying(false);
    else playFrame = requestAnimationFrame(advance);
  });
}

/** The step that the address names, as in `run.html#step=12`. */
function stepInAddress() {
  const digits = /^#step=(\d+)$/.exec(location.hash)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Inside a frame, the address belongs to the surrounding page, so that page is sent a `step` event instead. */
function putStepInAddress() {
  if (!addressTimer) return;
  clearTimeout(addressTimer);
  addressTimer = 0;
  if (window.frameElement) window.frameElement.dispatchEvent(new Event("step"));
  else if (window === parent && run.step !== (stepInAddress() ?? run.recording.opensAt)) {
    history.replaceState(null, "", `#step=${run.step}`);
  }
}

/** The id of the button that each key presses, and of the one that it presses with Shift. @type {Record<string, string[]>} */
const KEYS = {
  " ": ["play"],
  arrowleft: ["back"],
  arrowright: ["forward"],
  home: ["first"],
  end: ["last"],
  p: ["next-push", "previous-push"],
  b: ["next-blocked", "previous-blocked"],
  c: ["next-crossing", "previous-crossing"],
  "+": ["zoom-in"],
  "=": ["zoom-in"],
  "-": ["zoom-out"],
  f: ["fold"],
};

/** @param {KeyboardEvent} event */
function onKey({ key, shiftKey }) {
  const turn = UNITS[["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"].indexOf(key)];
  const id = KEYS[key.toLowerCase()]?.at(shiftKey ? -1 : 0);
  if (cube && turn && shiftKey) cube.turn(30 * turn[0], 30 * turn[1]);
  else if (id) byId(id, HTMLButtonElement).click();
  else return false;
  return true;
}

const actions = {
  first: () => stopAt(0),
  back: () => stopAt(run.step - 1),
  play: () => setPlaying(!playFrame),
  forward: () => stopAt(run.step + 1),
  last: () => stopAt(run.lastStep),
};
for (const [id, action] of Object.entries(actions)) byId(id, HTMLButtonElement).addEventListener("click", action);
for (const { button, target } of jumps) button.addEventListener("click", () => stopAt(target() ?? run.step));
slider.max = stepBox.max = String(run.lastStep);
slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
stepBox.addEventListener("focus", () => setPlaying(false));
stepBox.addEventListener("change", () => stopAt(stepBox.value ? stepBox.valueAsNumber : run.step));
stepBox.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") stepBox.value = String(run.step);
});
byId("moves", HTMLElement).addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.step) stopAt(Number(target.dataset.step));
});
byId("as-text", HTMLDetailsElement).addEventListener("toggle", () => showStatus(run));
listenForKeys(onKey);
for (const type of /** @type {const} */ (["pointerenter", "pointermove", "pointerdown", "pointerleave"])) {
  byId("views", HTMLElement).addEventListener(type, (event) => {
    // A finger's place is kept after it lifts, as the finger hides what it touches.
    pointer = type === "pointerleave" && event.pointerType !== "touch" ? undefined : windowPoint(event);
    findPointedAt();
  });
}
// The static page, which holds the player in a frame, forwards its own scroll events too.
addEventListener("scroll", findPointedAt);
// The address is updated as soon as the user releases a key or a control, in case a reload follows. The clicks
// that `onKey` makes are ignored here, because a key that is held down makes many of them each second.
for (const type of ["keyup", "click", "change"]) {
  addEventListener(type, ({ isTrusted }) => (isTrusted || type === "keyup") && putStepInAddress());
}
addEventListener("hashchange", () => stopAt(stepInAddress() ?? run.step));
new ResizeObserver(drawSoon).observe(byId("board", HTMLElement));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  showLegend(run);
  drawSoon();
});

document.body.dataset.puzzle = run.recording.puzzle;
showLegend(run);
stopAt(stepInAddress() ?? run.recording.opensAt);
