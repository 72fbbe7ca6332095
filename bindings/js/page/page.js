// The static page: it takes an input, and shows the answers or the error, and the player.
//
// The address names the example, the part and the step. The user's own input is kept in the tab's storage.

import { GridjumpError, generate, html, solve } from "gridjump";

import { find } from "./dom.js";
import examples from "./examples.js";
import { listenForDrops, readFile } from "./files.js";
import { listenForKeys, releaseFocus } from "./keys.js";
import { showResult } from "./result.js";

/** @import { OwnInput } from "./files.js" */

const textBox = find("textarea", "input");
const filePicker = find("input", "file");
const examplePicker = find("select", "example");
const partPicker = find("select", "part");
const flatBox = find("input", "flat");
const notice = find("p", "notice");

/** The examples, in the order of the picker's options after its first. @type {((seed: number) => string)[]} */
const EXAMPLES = [
  () => examples.warehouse,
  (seed) => generate("warehouse", seed),
  () => examples.monkeyMap,
  (seed) => generate("monkey-map", seed, { net: "random", side: 8, moves: 100, maxCount: 20 }),
  (seed) => generate("monkey-map", seed, { net: "random" }),
];
const STORAGE_KEY = "gridjump-input";

/** Something may have been pasted while the solver was loading. @type {OwnInput} */
let own = textBox.value ? typedInput() : storedInput();
let seed = 0;
/** The step at which the player is opened. */
let firstStep = 0;

function typedInput() {
  return { title: "Your input", text: textBox.value };
}

/** @returns {OwnInput} */
function storedInput() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null") ?? typedInput();
  } catch {
    return typedInput(); // The browser allows no storage.
  }
}

function storeInput() {
  try {
    // If the new input does not fit, the old one must not come back in its place.
    sessionStorage.removeItem(STORAGE_KEY);
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ title: own.title, text: own.text, flat: own.flat }));
  } catch {
    notice.textContent = "The browser would not store this input, so a reload will lose it.";
  }
}

/** The input that is shown. */
function current() {
  if (examplePicker.selectedIndex > 0) return { input: textBox.value, title: examplePicker.value, flat: false };
  return { input: own.bytes ?? own.text, title: own.title, flat: own.flat ?? false };
}

/**
 * Returns the error, in place of throwing it, if the input is refused.
 * @template T
 * @param {() => T} work
 */
function attempt(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof GridjumpError) return error;
    throw error;
  }
}

function fillBox() {
  textBox.value = EXAMPLES[examplePicker.selectedIndex - 1]?.(seed) ?? own.text;
  textBox.placeholder = own.bytes?.length && !own.text ? `${own.title} is too large to edit here.` : "";
}

/** @param {number} step */
function showAll(step) {
  const { input, flat } = current();
  notice.textContent = "";
  examplePicker.options[0].text = own.text || own.bytes ? own.title : "Pick an example";
  flatBox.checked = flat;
  const answers = showResult(input === "" ? undefined : attempt(() => solve(input, { flat })));
  answers.forEach((answer, index) => (partPicker.options[index].disabled = answer === null));
  const canWatch = answers.some((answer) => answer !== null);
  find("div", "watch").hidden = !canWatch;
  if (canWatch && answers[partPicker.selectedIndex] === null) partPicker.selectedIndex = 1 - partPicker.selectedIndex;
  showPlayer(step);
}

/** @param {number} step */
function playerPage(step) {
  const { input, title, flat } = current();
  return html(input, { part: partPicker.value === "1" ? 1 : 2, flat, step, title });
}

/** @param {number} step */
function showPlayer(step) {
  firstStep = step;
  const page = find("div", "watch").hidden ? undefined : attempt(() => playerPage(step));
  find("span", "refusal").textContent = page instanceof GridjumpError ? `No player: ${page.message}` : "";
  // Each run gets a new frame. Reusing the old one would add to the browser's history, and Chromium often
  // leaves a frame blank if it is shown and loaded at the same moment.
  const player = Object.assign(document.createElement("iframe"), { id: "player", title: "The run, step by step" });
  player.hidden = find("button", "save").hidden = typeof page !== "string";
  if (typeof page === "string") player.srcdoc = page;
  player.addEventListener("load", () => player.contentWindow && listenForDrops(player.contentWindow, takeFile));
  player.addEventListener("step", writeAddress);
  find("iframe", "player").replaceWith(player);
  writeAddress();
}

function shownStep() {
  const slider = /** @type {HTMLInputElement | null} */ (
    find("iframe", "player").contentDocument?.querySelector("[data-puzzle] #slider")
  );
  return slider?.valueAsNumber ?? firstStep;
}

function writeAddress() {
  const example = examplePicker.selectedIndex > 0 ? `example=${examplePicker.selectedIndex}&seed=${seed}&` : "";
  const hash = `#${example}part=${partPicker.value}&step=${shownStep()}`;
  if (hash !== location.hash && (location.hash || current().input !== "")) history.replaceState(null, "", hash);
}

function showAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const number = (/** @type {string} */ name) => Number(/^\d{1,9}$/.exec(fields.get(name) ?? "") ?? 0);
  examplePicker.selectedIndex = number("example") <= EXAMPLES.length ? number("example") : 0;
  partPicker.value = number("part") === 1 ? "1" : "2";
  seed = number("seed");
  fillBox();
  showAll(number("step"));
}

/** @param {OwnInput} input */
function takeInput(input) {
  // An address that was opened in a new tab keeps its step for the first input that is given there.
  const step = current().input === "" ? firstStep : 0;
  [own, examplePicker.selectedIndex] = [input, 0];
  if (input.bytes) fillBox();
  else textBox.placeholder = "";
  showAll(input.text === "" && !input.bytes ? 0 : step);
  storeInput();
}

/** @param {Promise<OwnInput>} reading */
async function takeFile(reading) {
  try {
    takeInput(await reading);
    releaseFocus();
    find("section", "result").scrollIntoView({ block: "nearest" });
  } catch (error) {
    notice.textContent = `Nothing was opened: ${error instanceof Error ? error.message : error}`;
    notice.scrollIntoView({ block: "nearest" });
  }
  // Without this, picking the same file again after editing it would not be a change.
  filePicker.value = "";
}

/**
 * Gives the player a key that no control here has a use for, and says whether it was used.
 * @param {KeyboardEvent} event
 */
function forwardKey({ type, key, shiftKey }) {
  const copy = new KeyboardEvent(type, { key, shiftKey, cancelable: true });
  find("iframe", "player").contentWindow?.dispatchEvent(copy);
  return copy.defaultPrevented;
}

textBox.addEventListener("input", () => takeInput(typedInput()));
examplePicker.addEventListener("change", () => {
  seed = Math.floor(Math.random() * 1e6);
  fillBox();
  showAll(0);
});
filePicker.addEventListener("change", () => filePicker.files?.[0] && takeFile(readFile(filePicker.files[0])));
flatBox.addEventListener("change", () => takeInput({ ...own, flat: flatBox.checked }));
partPicker.addEventListener("change", () => showPlayer(0));
find("button", "save").addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([playerPage(shownStep())], { type: "text/html" }));
  Object.assign(document.createElement("a"), { href, download: "run.html" }).click();
  URL.revokeObjectURL(href);
});
listenForDrops(window, takeFile);
listenForKeys(forwardKey);
addEventListener("keyup", forwardKey);
addEventListener("hashchange", showAddress);
if (textBox.value) takeInput(own);
else showAddress();
