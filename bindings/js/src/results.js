// The values that the package returns and throws. The WebAssembly module makes them by calling this file.

/** @typedef {"warehouse" | "monkey-map"} Puzzle */

/**
 * @typedef {object} Answers
 * @property {Puzzle} puzzle
 * @property {bigint | null} part1 Null if it was not asked for, or the warehouse is already wide.
 * @property {bigint | null} part2 Null if it was not asked for, or the monkey map is `flat`.
 */

/** Why an input or a setting was refused. */
export class GridjumpError extends Error {
  /** @override */
  name = "GridjumpError";
  /** The sort of cause, for programs, such as `invalid-map` or `not-a-cube`. */
  kind = "invalid-setting";
  /** The line at fault, from 1, if the cause has one place. @type {number | null} */
  line = null;
  /** The column at fault, in characters from 1, if the cause has one place. @type {number | null} */
  column = null;
  /** The text around that place, with a caret below it. @type {string | null} */
  excerpt = null;
}

/**
 * @param {boolean} isWarehouse
 * @param {bigint} [part1]
 * @param {bigint} [part2]
 * @returns {Answers}
 */
export function makeAnswers(isWarehouse, part1, part2) {
  return { puzzle: isWarehouse ? "warehouse" : "monkey-map", part1: part1 ?? null, part2: part2 ?? null };
}

/**
 * @param {string} message
 * @param {string} kind
 * @param {number | null} line
 * @param {number | null} column
 * @param {string | null} excerpt
 */
export function makeError(message, kind, line = null, column = null, excerpt = null) {
  return Object.assign(new GridjumpError(message), { kind, line, column, excerpt });
}
