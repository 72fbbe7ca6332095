// The static page: it takes an input, and shows the answers or the error, and the player.
//
// The picker lists the user's own inputs, and then the examples. Only an edit in the text box replaces an input.
// A file, a paste outside the box and an edited example each join the list, so that nothing is lost.
// The address names the input or example, the part and the step.

import { GridjumpError, generate, html, solve } from "gridjump";

import { find } from "./dom.js";
import examples from "./examples.js";
import { listenForInputs, sendInputsTo } from "./incoming.js";
import { listenForKeys, releaseFocus } from "./keys.js";
import { showResult } from "./result.js";
import { storeInput, storedInputs } from "./storage.js";
import { scrollToFirstSymbol, textBox } from "./text-box.js";

/** @import { OwnInput } from "./incoming.js" */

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

/** The user's own inputs. There is always at least one, which may be empty. */
const ownInputs = storedInputs();
if (ownInputs.length === 0) ownInputs.push({ title: "", text: "" });
let seed = 0;
/** The step at which the player is opened. */
let firstStep = 0;

/** The user's input that is shown, or nothing if an example is shown. @returns {OwnInput | undefined} */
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

function fillBox(own = shownInput()) {
  textBox.value = own?.text ?? EXAMPLES[shownExample() - 1](seed);
  textBox.placeholder = own?.bytes?.length && !own.text ? `${own.title} is too large to edit here.` : "";
  scrollToFirstSymbol();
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
  player.addEventListener("load", () => player.contentWindow && listenForInputs(player.contentWindow));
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

/** Shows the input or example that the user has just picked. A random example is a new one each time. */
function showPicked() {
  seed = Math.floor(Math.random() * 1e6);
  fillBox();
  showAll(0);
}

/**
 * Puts an input at an index of the list, stores it, and shows its result. The caller sees to the text box.
 * @param {number} index
 * @param {OwnInput} input
 * @param {number} step
 */
function setInput(index, input, step) {
  ownInputs[index] = input;
  listInputs();
  examplePicker.selectedIndex = index;
  showAll(step);
  if (!storeInput(index, input)) notice.textContent = "This input could not be stored, so a reload will lose it.";
}

/**
 * Where a new input can go without replacing another: in the place of its own copy or of an empty input, or last.
 * @param {OwnInput} input
 */
function freeIndex({ title, text }) {
  // Files that are too large for the box have no text, so they cannot be told to be copies.
  const copy = ownInputs.findIndex((other) => text !== "" && other.title === title && other.text === text);
  return [copy, ownInputs.findIndex(isEmpty)].find((index) => index >= 0) ?? ownInputs.length;
}

/** An address that was opened in a new tab names a step but has no input. The first input opens at that step. */
function stepForNewInput() {
  return current().input === "" ? firstStep : 0;
}

/** @param {string} text */
function mapRows(text) {
  return text.split(/\r?\n/).filter((line) => /[.#]/.test(line)).join("\n");
}

/** Takes what is in the box after an edit. */
function takeEdit() {
  const [before, text] = [shownInput(), textBox.value];
  // The tick vouches for one map. It survives an edit of the path, but never lets another map through.
  const input = { title: "", text, flat: before?.flat && text !== "" && mapRows(text) === mapRows(before.text) };
  textBox.placeholder = "";
  setInput(before ? examplePicker.selectedIndex : freeIndex(input), input, text ? stepForNewInput() : 0);
}

/** @param {OwnInput | Error} input A file, or text that was pasted outside the box. */
function addInput(input) {
  if (input instanceof Error) {
    notice.textContent = `Nothing was opened: ${input.message}`;
    notice.scrollIntoView({ block: "nearest" });
    return;
  }
  const [index, step] = [freeIndex(input), stepForNewInput()];
  fillBox(input);
  setInput(index, input, step);
  releaseFocus();
  find("section", "result").scrollIntoView({ block: "nearest" });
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

textBox.addEventListener("input", takeEdit);
examplePicker.addEventListener("change", showPicked);
flatBox.addEventListener("change", () => {
  const index = examplePicker.selectedIndex;
  setInput(index, { ...ownInputs[index], flat: flatBox.checked }, 0);
});
partPicker.addEventListener("change", () => showPlayer(0));
find("button", "save").addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([playerPage(shownStep())], { type: "text/html" }));
  Object.assign(document.createElement("a"), { href, download: "run.html" }).click();
  URL.revokeObjectURL(href);
});
listenForKeys(forwardKey);
addEventListener("keyup", forwardKey);
addEventListener("scroll", () => find("iframe", "player").contentWindow?.dispatchEvent(new Event("scroll")));
addEventListener("hashchange", showAddress);

// While the solver was loading, the user may have filled the box or picked an example.
const earlyExample = examplePicker.selectedIndex;
listInputs();
if (textBox.value) {
  const input = { title: "", text: textBox.value };
  setInput(freeIndex(input), input, 0);
  scrollToFirstSymbol();
} else if (!earlyExample) {
  showAddress();
}
if (earlyExample) {
  examplePicker.selectedIndex = ownInputs.length + earlyExample - 1;
  showPicked();
}
sendInputsTo(addInput);
