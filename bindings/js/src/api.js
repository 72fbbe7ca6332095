// The package's functions. `browser.js` starts the WebAssembly module, and exports them.

import * as wasm from "../dist/gridjump.js";
import { bytesOf, checkNames, isBytes, optional, uint64, whole } from "./arguments.js";
import { GridjumpError } from "./results.js";

export { GridjumpError };

/** @typedef {import("./results.js").Answers} Answers */
/** @typedef {import("./results.js").Puzzle} Puzzle */
/** @typedef {string | Uint8Array} Input The contents of a puzzle input. */

/**
 * @typedef {object} Options
 * @property {1 | 2} [part] Only this part.
 * @property {Puzzle} [puzzle] By default the puzzle is recognised from the input.
 * @property {boolean} [flat] Accept a monkey map that does not fold into a cube, and give its part 1.
 */

/**
 * @typedef {object} WarehouseShape
 * @property {number} [size] Both the width and the height.
 * @property {number} [width]
 * @property {number} [height]
 * @property {number} [walls] The fraction of inner cells that are walls.
 * @property {number} [boxes] The fraction of inner cells that are boxes.
 * @property {number} [moves]
 */

/**
 * @typedef {object} MonkeyMapShape
 * @property {number} [side] Tiles along a face.
 * @property {number | string} [net] A number from 0 to 63, the rows of a net, or `random`.
 * @property {number} [walls] The fraction of tiles that are walls.
 * @property {number} [moves] How many counts the path has.
 * @property {number | bigint} [maxCount] The largest count.
 */

/**
 * @param {Options} options
 * @param {string[]} otherNames
 * @returns {[part: number | undefined, puzzle: string | undefined, flat: boolean]}
 */
function settingsOf(options, ...otherNames) {
  checkNames(options, ["part", "puzzle", "flat", ...otherNames]);
  const flat = optional("flat", options.flat, "boolean") ?? false;
  return [whole("part", options.part, 1, 2), optional("puzzle", options.puzzle, "string"), flat];
}

/**
 * Solves one input.
 * @param {Input} input
 * @param {Options} [options]
 * @returns {Answers}
 * @throws {GridjumpError} If the input is invalid.
 */
export function solve(input, options = {}) {
  const settings = settingsOf(options);
  return wasm.solve(bytesOf(input), ...settings);
}

/**
 * Solves many inputs, which may mix the puzzles. A bad input's place in the result holds its error.
 * @param {Iterable<Input>} inputs
 * @param {Options} [options]
 * @returns {(Answers | GridjumpError)[]}
 */
export function solveBatch(inputs, options = {}) {
  if (typeof inputs === "string" || isBytes(inputs)) throw new TypeError("expected a list of inputs, not one input");
  const batch = new wasm.Batch(...settingsOf(options));
  try {
    for (const input of inputs) batch.push(bytesOf(input));
    return batch.finish();
  } finally {
    batch.free();
  }
}

/**
 * Returns a web page that steps through a run: of part 1, unless `part` is 2 or the warehouse is already
 * wide. It opens at `step`, or at the end if the run is shorter.
 * @param {Input} input
 * @param {Options & {step?: number, title?: string}} [options]
 * @returns {string}
 * @throws {GridjumpError} If the input is invalid, or the run is too large for a page.
 */
export function html(input, options = {}) {
  const settings = settingsOf(options, "step", "title");
  const [step, title] = [whole("step", options.step), optional("title", options.title, "string")];
  return wasm.html(bytesOf(input), ...settings, step ?? 0, title ?? "");
}

/**
 * Makes the input that `gridjump gen` prints for the same seed and options. With no `shape`, it has the
 * size and statistics of a real one.
 * @template {Puzzle} P
 * @param {P} puzzle
 * @param {number | bigint} [seed]
 * @param {P extends "warehouse" ? WarehouseShape : MonkeyMapShape} [shape]
 * @returns {string}
 * @throws {GridjumpError} If a setting is out of range.
 */
export function generate(puzzle, seed = 0, shape) {
  if (puzzle === "warehouse") return generateWarehouse(uint64("seed", seed), shape);
  if (puzzle === "monkey-map") return generateMonkeyMap(uint64("seed", seed), shape);
  throw new GridjumpError('the puzzle must be "warehouse" or "monkey-map"');
}

/**
 * @param {bigint} seed
 * @param {WarehouseShape} shape
 */
function generateWarehouse(seed, shape = {}) {
  checkNames(shape, ["size", "width", "height", "walls", "boxes", "moves"]);
  const size = whole("size", shape.size);
  if (size !== undefined && (shape.width ?? shape.height) !== undefined) {
    throw new TypeError("give size, or width and height, but not both");
  }
  return wasm.generateWarehouse(
    seed,
    whole("width", shape.width) ?? size,
    whole("height", shape.height) ?? size,
    optional("walls", shape.walls, "number"),
    optional("boxes", shape.boxes, "number"),
    whole("moves", shape.moves),
  );
}

/**
 * @param {bigint} seed
 * @param {MonkeyMapShape} shape
 */
function generateMonkeyMap(seed, shape = {}) {
  checkNames(shape, ["side", "net", "walls", "moves", "maxCount"]);
  const { net, maxCount } = shape;
  return wasm.generateMonkeyMap(
    seed,
    whole("side", shape.side),
    net === undefined || typeof net === "string" ? net : numberedNet(net),
    optional("walls", shape.walls, "number"),
    whole("moves", shape.moves),
    maxCount === undefined ? undefined : uint64("maxCount", maxCount),
  );
}

/** @param {number} number */
function numberedNet(number) {
  const nets = wasm.nets();
  whole("net", number, 0, nets.length - 1);
  return nets[number];
}
