// The static page: it takes an input, and shows the answers or the error, and the player.

import { GridjumpError, generate, html, solve } from "gridjump";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} id
 */
const find = (tag, id) => /** @type {HTMLElementTagNameMap[Tag]} */ (document.querySelector(`${tag}#${id}`));

const textBox = find("textarea", "input");
const filePicker = find("input", "file");
const examplePicker = find("select", "example");
const partPicker = find("select", "part");

// The examples are fetched at once, so that the page makes no request after it has loaded.
const [warehouseExample, monkeyMapExample] = await Promise.all(
  ["warehouse", "monkey-map"].map(async (name) => (await fetch(`examples/${name}.txt`)).text()),
);
const randomSeed = () => Math.floor(Math.random() * 2 ** 32);
/** The examples, in the order of the picker's options after its first. */
const EXAMPLES = [
  () => warehouseExample,
  () => generate("warehouse", randomSeed()),
  () => monkeyMapExample,
  () => generate("monkey-map", randomSeed(), { net: "random", side: 8, moves: 100, maxCount: 20 }),
  () => generate("monkey-map", randomSeed(), { net: "random" }),
];

/** @type {{input: import("gridjump").Input, title: string}} */
let current = { input: "", title: "" };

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

/**
 * @param {string} text
 * @param {boolean} isError
 */
function say(text, isError) {
  find("p", "message").textContent = isError ? `Error: ${text}` : text;
  find("p", "message").classList.toggle("error", isError);
}

/**
 * @param {import("gridjump").Input} input
 * @param {string} title
 */
function load(input, title) {
  current = { input, title };
  const result = attempt(() => solve(input));
  const failed = result instanceof GridjumpError;
  const answers = [result.part1, failed ? null : result.part2];
  answers.forEach((answer, index) => {
    find("dd", `part${index + 1}`).textContent = String(answer ?? "–");
    partPicker.options[index].disabled = answer === null;
  });
  if (input === "") say("", false);
  else if (failed) say(result.message, true);
  else say(result.puzzle === "warehouse" ? "Warehouse Woes" : "Monkey Map", false);
  find("pre", "excerpt").textContent = failed ? result.excerpt : "";

  const canWatch = answers.some((answer) => answer !== null);
  find("div", "watch").hidden = !canWatch;
  if (!canWatch) return;
  if (answers[partPicker.selectedIndex] === null) partPicker.selectedIndex = 1 - partPicker.selectedIndex;
  showPlayer();
}

function showPlayer() {
  const page = attempt(() => html(current.input, { part: partPicker.value === "1" ? 1 : 2, title: current.title }));
  const [oldPlayer, link] = [find("iframe", "player"), find("a", "save")];
  const failed = page instanceof GridjumpError;
  find("span", "refusal").textContent = failed ? `No player: ${page.message}` : "";
  oldPlayer.hidden = link.hidden = failed;
  if (failed) return;
  // Each run gets a new frame. Reusing the old one would add to the browser's history, and Chromium often
  // leaves a frame blank if it is shown and loaded at the same moment.
  const player = /** @type {HTMLIFrameElement} */ (oldPlayer.cloneNode());
  player.srcdoc = page;
  oldPlayer.replaceWith(player);
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
}

/**
 * Gives the solver a file's bytes, as the command does. The text box would change its encoding.
 * @param {File | undefined} file
 */
async function loadFile(file) {
  if (!file) return;
  textBox.value = examplePicker.value = "";
  textBox.placeholder = `Showing the file ${file.name}`;
  try {
    load(new Uint8Array(await file.arrayBuffer()), file.name);
  } catch (error) {
    load("", "");
    say(`cannot read ${file.name}: ${error}`, true);
  }
  // Without this, picking the same file again after editing it would not be a change.
  filePicker.value = "";
}

textBox.addEventListener("input", () => {
  textBox.placeholder = examplePicker.value = "";
  load(textBox.value, "Your input");
});
examplePicker.addEventListener("change", () => {
  textBox.placeholder = "";
  textBox.value = EXAMPLES[examplePicker.selectedIndex - 1]?.() ?? "";
  load(textBox.value, examplePicker.value);
});
filePicker.addEventListener("change", () => loadFile(filePicker.files?.[0]));
partPicker.addEventListener("change", showPlayer);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  loadFile(event.dataTransfer.files[0]);
});
load(textBox.value, "Your input");
