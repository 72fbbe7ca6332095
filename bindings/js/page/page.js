// The static page: it takes an input, and shows the answers or the error, and the player.
//
// The picker lists the user's own inputs, and then the examples. A change replaces only the input that is shown,
// so a changed example becomes one more input. The address names the input or example, the part and the step.

import { GridjumpError, generate, html, solve } from "gridjump";

import { find } from "./dom.js";
import examples from "./examples.js";
import { listenForDrops, readFile } from "./files.js";
import { listenForKeys, releaseFocus } from "./keys.js";
import { showResult } from "./result.js";
import { storeInput, storedInputs } from "./storage.js";

/** @import { OwnInput } from "./files.js" */

const textBox = find("textarea", "input");
const filePicker = find("input", "file");
const examplePicker = find("select", "example");
const partPicker = find("select", "part");
const flatBox = find("input", "flat");
const notice = find("p", "notice");

/** The examples, in the order of the picker's last options. @type {((seed: number) => string)[]} */
const EXAMPLES = [
  () => examples.warehouse,
  (seed) => generate("warehouse", seed),
  () => examples.monkeyMap,
  (seed) => generate("monkey-map", seed, { net: "random", side: 8, moves: 100, maxCount: 20 }),
  (seed) => generate("monkey-map", seed, { net: "random" }),
];

/** There is always at least one, which may be empty. */
const ownInputs = storedInputs();
if (ownInputs.length === 0) ownInputs.push({ title: "", text: "" });
let seed = 0;
/** The step at which the player is opened. */
let firstStep = 0;
/** Whether the edit under way replaces all that is in the box. */
let replacesAll = true;

/** The user's input that is shown, unless an example is. @returns {OwnInput | undefined} */
function shownInput() {
  return ownInputs[examplePicker.selectedIndex];
}

/** The example that is shown, from 1, or 0 if none is. */
function shownExample() {
  return shownInput() ? 0 : examplePicker.selectedIndex - ownInputs.length + 1;
}

/** @param {OwnInput} input */
function isEmpty({ text, bytes }) {
  return !text && !bytes;
}

/** @param {number} index */
function titleOf(index) {
  return ownInputs[index].title || (index === 0 ? "Your input" : `Your input ${index + 1}`);
}

function listInputs() {
  const label = (/** @type {number} */ index) => (isEmpty(ownInputs[index]) ? "Pick an example" : titleOf(index));
  const exampleOptions = [...examplePicker.options].slice(-EXAMPLES.length);
  examplePicker.replaceChildren(...ownInputs.map((_, index) => new Option(label(index))), ...exampleOptions);
}

/** What the solver and the player are given. */
function current() {
  const own = shownInput();
  if (!own) return { input: textBox.value, title: examplePicker.value, flat: false };
  return { input: own.bytes ?? own.text, title: titleOf(examplePicker.selectedIndex), flat: own.flat ?? false };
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
  const own = shownInput();
  textBox.value = own?.text ?? EXAMPLES[shownExample() - 1](seed);
  textBox.placeholder = own?.bytes?.length && !own.text ? `${own.title} is too large to edit here.` : "";
}

/** @param {number} step */
function showAll(step) {
  const { input, flat } = current();
  notice.textContent = "";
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
  const input = examplePicker.selectedIndex > 0 ? `input=${examplePicker.selectedIndex}&` : "";
  const source = shownExample() ? `example=${shownExample()}&seed=${seed}&` : input;
  const hash = `#${source}part=${partPicker.value}&step=${shownStep()}`;
  if (hash !== location.hash && (location.hash || current().input !== "")) history.replaceState(null, "", hash);
}

function showAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const number = (/** @type {string} */ name) => Number(/^\d{1,9}$/.exec(fields.get(name) ?? "") ?? 0);
  if (EXAMPLES[number("example") - 1]) examplePicker.selectedIndex = ownInputs.length + number("example") - 1;
  else examplePicker.selectedIndex = ownInputs[number("input")] ? number("input") : 0;
  partPicker.value = number("part") === 1 ? "1" : "2";
  seed = number("seed");
  fillBox();
  showAll(number("step"));
}

/** @param {OwnInput} input */
function takeInput(input) {
  // An address that was opened in a new tab keeps its step for the first input that is given there.
  const step = current().input === "" ? firstStep : 0;
  let index = shownInput() ? examplePicker.selectedIndex : ownInputs.findIndex(isEmpty);
  if (index < 0) index = ownInputs.length;
  ownInputs[index] = input;
  listInputs();
  examplePicker.selectedIndex = index;
  if (input.bytes) fillBox();
  else textBox.placeholder = "";
  showAll(isEmpty(input) ? 0 : step);
  if (!storeInput(index, input)) notice.textContent = "This input could not be stored, so a reload will lose it.";
}

/** The tick for a flat map outlasts an edit, but must not let another, damaged map through. */
function takeText() {
  const flat = !replacesAll && textBox.value !== "" && shownInput()?.flat;
  takeInput({ title: "", text: textBox.value, flat });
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

textBox.addEventListener("beforeinput", () => {
  replacesAll = textBox.selectionEnd - textBox.selectionStart === textBox.value.length;
});
textBox.addEventListener("input", takeText);
examplePicker.addEventListener("change", () => {
  seed = Math.floor(Math.random() * 1e6);
  fillBox();
  showAll(0);
});
filePicker.addEventListener("change", () => filePicker.files?.[0] && takeFile(readFile(filePicker.files[0])));
flatBox.addEventListener("change", () => {
  takeInput({ ...ownInputs[examplePicker.selectedIndex], flat: flatBox.checked });
});
partPicker.addEventListener("change", () => showPlayer(0));
find("button", "save").addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([playerPage(shownStep())], { type: "text/html" }));
  Object.assign(document.createElement("a"), { href, download: "run.html" }).click();
  URL.revokeObjectURL(href);
});
listenForDrops(window, takeFile);
listenForKeys(forwardKey);
addEventListener("keyup", forwardKey);
addEventListener("scroll", () => find("iframe", "player").contentWindow?.dispatchEvent(new Event("scroll")));
addEventListener("hashchange", showAddress);
listInputs();
examplePicker.selectedIndex = 0;
// Something may have been pasted while the solver was loading.
if (textBox.value) takeText();
else showAddress();
