// Scrolls the text box, and moves its caret, to a place in the input.

import { find } from "./dom.js";

/** @typedef {{line: number, column: number}} TextPosition Both are counted from 0. */

export const textBox = find("textarea", "input");

/** The size in pixels of a character in the box, whose font is monospaced. */
export function characterSize() {
  const { fontSize, fontFamily, lineHeight } = getComputedStyle(textBox);
  const context = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  context.font = `${fontSize} ${fontFamily}`;
  return { width: context.measureText("#").width, height: parseFloat(lineHeight) };
}

/** @param {TextPosition} position */
function scrollToMiddle({ line, column }) {
  const { width, height } = characterSize();
  textBox.scrollTo(column * width - textBox.clientWidth / 2, line * height - textBox.clientHeight / 2);
}

/** A real monkey map begins with more spaces than a phone's box is wide, so the box would look empty. */
export function scrollToFirstSymbol() {
  const lines = textBox.value.slice(0, Math.max(0, textBox.value.search(/\S/))).split("\n");
  scrollToMiddle({ line: lines.length - 1, column: lines[lines.length - 1].length });
}

// A paste scrolls to its own end, which on a monkey map is far to the right of every row. That is undone if the
// paste fills the whole box.
textBox.addEventListener("paste", () => {
  if (textBox.selectionEnd - textBox.selectionStart === textBox.value.length) requestAnimationFrame(scrollToFirstSymbol);
});

/** @param {TextPosition} position */
export function putCaretAt({ line, column }) {
  const lines = textBox.value.split("\n");
  const before = [...lines.slice(0, line), [...(lines[line] ?? "")].slice(0, column).join("")];
  const offset = before.join("\n").length;
  textBox.focus();
  textBox.setSelectionRange(offset, offset);
  scrollToMiddle({ line, column });
}
