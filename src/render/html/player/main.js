// Connects the controls to the run, and the run to its views.

import { BoardView } from "./board.js";
import { CubeView } from "./cube.js";
import { byId, clamp } from "./dom.js";
import { Run, UNITS } from "./run.js";
import { showLegend, showPointedAt, showStatus } from "./status.js";

const run = new Run(JSON.parse(byId("recording", HTMLScriptElement).text));
const board = new BoardView(run, pointAt, drawSoon);
const cube = run.recording.net && new CubeView(run, run.recording.net, pointAt);

const slider = byId("slider", HTMLInputElement);
const stepBox = byId("step", HTMLInputElement);
const playButton = byId("play", HTMLButtonElement);
const speed = byId("speed", HTMLSelectElement);

/** @type {number | undefined} */
let pointedAt;
/** The requested animation frames. Each is 0 when there is none. */
let [drawFrame, playFrame] = [0, 0];

function drawSoon() {
  drawFrame ||= requestAnimationFrame(() => {
    drawFrame = 0;
    board.draw(pointedAt);
    cube?.draw(pointedAt);
  });
}

/** @param {number} [cell] */
function pointAt(cell) {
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
  crossing: ({ lines = [] }) => lines.length > 1,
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
  // A button that is really disabled would drop the keyboard's focus.
  for (const { button, target } of jumps) button.ariaDisabled = String(target() === undefined);
  showStatus(run);
  board.follow();
  cube?.follow();
  drawSoon();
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

/** Each key presses the button with this id. @type {Record<string, string>} */
const KEYS = {
  " ": "play",
  ArrowLeft: "back",
  ArrowRight: "forward",
  Home: "first",
  End: "last",
  p: "next-push",
  P: "previous-push",
  b: "next-blocked",
  B: "previous-blocked",
  c: "next-crossing",
  C: "previous-crossing",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  f: "fold",
};

const PRESSED_BY_SPACE = "button, summary, #follow";
/** The keys that a control needs for itself while it has the focus. @type {[selector: string, keys: RegExp][]} */
const KEPT_KEYS = [
  [PRESSED_BY_SPACE, /^ $/],
  ["#step, #folded", /^(Arrow|Home|End)/],
];

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  for (const [selector, keys] of KEPT_KEYS) {
    if (target instanceof Element && target.matches(selector) && keys.test(key)) return;
  }

  const turn = UNITS[["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"].indexOf(key)];
  if (cube && turn && event.shiftKey) cube.turn(30 * turn[0], 30 * turn[1]);
  else if (key in KEYS) byId(KEYS[key], HTMLButtonElement).click();
  else return;
  event.preventDefault();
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
byId("moves", HTMLElement).addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.step) stopAt(Number(target.dataset.step));
});
byId("as-text", HTMLDetailsElement).addEventListener("toggle", () => showStatus(run));
addEventListener("keydown", onKey);
// After a click with the mouse, the space key should play or pause, and not press the same control again.
addEventListener("click", ({ detail: clickCount }) => {
  const focused = document.activeElement;
  if (clickCount > 0 && focused instanceof HTMLElement && focused.matches(PRESSED_BY_SPACE)) focused.blur();
});
addEventListener("hashchange", () => stopAt(stepInAddress() ?? run.step));
new ResizeObserver(drawSoon).observe(byId("board", HTMLElement));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  showLegend(run);
  drawSoon();
});

document.body.dataset.puzzle = run.recording.puzzle;
showLegend(run);
stopAt(stepInAddress() ?? run.recording.opensAt);
