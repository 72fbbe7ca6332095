// Shows the answers or the error, and leads from an error to its place in the text box.

import { GridjumpError } from "gridjump";

import { find } from "./dom.js";
import { characterSize, putCaretAt, textBox } from "./text-box.js";

const message = find("p", "message");
const excerpt = find("pre", "excerpt");
const goToError = find("button", "go-to-error");

/** The error for a map that does not fold ends by naming a flag, in whose place this page has a checkbox. */
const FLAT_ADVICE = /--flat.*/;

/** Where the error lies in the box. @type {import("./text-box.js").TextPosition | undefined} */
let place;

/**
 * Shows a result, or nothing, and returns the answers to both parts.
 * @param {import("gridjump").Answers | GridjumpError | undefined} result
 */
export function showResult(result) {
  const error = result instanceof GridjumpError ? result : undefined;
  const solved = result instanceof GridjumpError ? undefined : result;
  const answers = [solved?.part1 ?? null, solved?.part2 ?? null];
  answers.forEach((answer, index) => (find("dd", `part${index + 1}`).textContent = String(answer ?? "–")));
  const cause = error?.message.replace(FLAT_ADVICE, "tick the box below");
  message.textContent = cause ? `Error: ${cause}` : solved ? describe(solved) : "";
  find("label", "flat-choice").hidden = error?.kind !== "not-a-cube" && !find("input", "flat").checked;
  message.classList.toggle("error", Boolean(error));

  place = error?.line && error.column && textBox.value ? { line: error.line - 1, column: error.column - 1 } : undefined;
  goToError.hidden = !place;
  excerpt.textContent = error?.excerpt ?? "";
  // The excerpt has the same font as the box.
  const caret = error?.excerpt?.split("\n")[1].indexOf("^") ?? 0;
  excerpt.scrollLeft = caret * characterSize().width - excerpt.clientWidth / 2;
  return answers;
}

/** @param {import("gridjump").Answers} answers */
function describe({ puzzle, part1, part2 }) {
  if (puzzle === "monkey-map") return part2 === null ? "Monkey Map. A flat map has no part 2." : "Monkey Map";
  return part1 === null ? "Warehouse Woes. This warehouse is already wide, so it has no part 1." : "Warehouse Woes";
}

function putCaretOnError() {
  if (place) putCaretAt(place);
}

goToError.addEventListener("click", putCaretOnError);
for (const element of [message, excerpt]) {
  // Someone who has dragged over the words wants to copy them.
  element.addEventListener("click", () => getSelection()?.type !== "Range" && putCaretOnError());
}
