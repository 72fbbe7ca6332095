// Shows the answers or the error, and leads from an error to its place in the text box.

import { GridjumpError } from "gridjump";

import { find } from "./dom.js";

const textBox = find("textarea", "input");
const message = find("p", "message");
const excerpt = find("pre", "excerpt");
const goToError = find("button", "go-to-error");

/** How a message tells users of the command and the package to say that a map is flat. */
const FLAT_ADVICE = /use --flat.*/;

/** Where the error lies in the box, from 0. @type {{line: number, column: number} | undefined} */
let place;

/**
 * Shows a result, or nothing, and returns the answers to both parts.
 * @param {import("gridjump").Answers | GridjumpError | undefined} result
 */
export function showResult(result) {
  const error = result instanceof GridjumpError ? result : undefined;
  const solved = result instanceof GridjumpError ? undefined : result;
  const answers = [result?.part1 ?? null, solved?.part2 ?? null];
  answers.forEach((answer, index) => (find("dd", `part${index + 1}`).textContent = String(answer ?? "–")));
  const cause = error?.message.replace(FLAT_ADVICE, "tick the box below");
  message.textContent = cause ? `Error: ${cause}` : solved ? describe(solved) : "";
  const advisesFlat = FLAT_ADVICE.test(error?.message ?? "");
  find("label", "flat-choice").hidden = !advisesFlat && !find("input", "flat").checked;
  message.classList.toggle("error", Boolean(error));

  place = error?.line && error.column && textBox.value ? { line: error.line - 1, column: error.column - 1 } : undefined;
  goToError.hidden = !place;
  excerpt.textContent = error?.excerpt ?? "";
  const caret = error?.excerpt?.split("\n")[1].indexOf("^") ?? 0;
  excerpt.scrollLeft = caret * characterSize().width - excerpt.clientWidth / 2;
  return answers;
}

/** @param {import("gridjump").Answers} answers */
function describe({ puzzle, part1, part2 }) {
  if (puzzle === "monkey-map") return part2 === null ? "Monkey Map. A flat map has no part 2." : "Monkey Map";
  return part1 === null ? "Warehouse Woes. This warehouse is already wide, so it has no part 1." : "Warehouse Woes";
}

/** The box and the excerpt have the same font, whose characters are all of one width. */
function characterSize() {
  const { fontSize, fontFamily, lineHeight } = getComputedStyle(textBox);
  const context = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  context.font = `${fontSize} ${fontFamily}`;
  return { width: context.measureText("#").width, height: parseFloat(lineHeight) };
}

function putCaretOnError() {
  if (!place) return;
  const lines = textBox.value.split("\n");
  const before = [...lines.slice(0, place.line), [...(lines[place.line] ?? "")].slice(0, place.column).join("")];
  const offset = before.join("\n").length;
  textBox.focus();
  textBox.setSelectionRange(offset, offset);
  const { width, height } = characterSize();
  textBox.scrollTo(place.column * width - textBox.clientWidth / 2, place.line * height - textBox.clientHeight / 2);
}

goToError.addEventListener("click", putCaretOnError);
for (const element of [message, excerpt]) {
  // Someone who has dragged over the words wants to copy them.
  element.addEventListener("click", () => getSelection()?.type !== "Range" && putCaretOnError());
}
