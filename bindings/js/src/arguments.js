// Checks arguments. WebAssembly would silently round or wrap a number that does not fit.
//
// A value of the wrong type is a TypeError. One that is out of range is a GridjumpError.

import { maxInputBytes } from "../dist/gridjump.js";
import { GridjumpError } from "./results.js";

const encoder = new TextEncoder();
/** Strings of the usual size are encoded into this one buffer, as allocating takes about as long as solving. */
const scratch = new Uint8Array(1 << 17);

/**
 * The bytes of an input. They are valid until the next call.
 * @param {unknown} input
 * @returns {Uint8Array}
 */
export function bytesOf(input) {
  if (typeof input === "string") {
    const { read, written } = encoder.encodeInto(input, scratch);
    return read === input.length ? scratch.subarray(0, written) : bytesOf(encoder.encode(input));
  }
  if (!isBytes(input)) throw new TypeError("an input must be a string or a Uint8Array");
  // One byte past the limit is enough for the library to refuse it, and all of it might not fit in memory.
  return input.length > maxInputBytes() ? input.subarray(0, maxInputBytes() + 1) : input;
}

/**
 * Unlike `instanceof`, this accepts an array from another realm, such as a frame or a test runner's sandbox.
 * @param {unknown} value
 * @returns {value is Uint8Array}
 */
export function isBytes(value) {
  return Object.prototype.toString.call(value) === "[object Uint8Array]";
}

/**
 * Refuses a misspelt setting, which would otherwise be ignored.
 * @param {unknown} settings
 * @param {string[]} names
 */
export function checkNames(settings, names) {
  if (typeof settings !== "object" || settings === null) {
    throw new TypeError(`expected an object with any of: ${names.join(", ")}`);
  }
  const unknown = Object.keys(settings).find((name) => !names.includes(name));
  if (unknown !== undefined) throw new TypeError(`unknown setting "${unknown}"; expected any of: ${names.join(", ")}`);
}

/**
 * @template T
 * @param {string} name
 * @param {T} value
 * @param {"boolean" | "number" | "string"} type
 */
export function optional(name, value, type) {
  if (value !== undefined && typeof value !== type) throw new TypeError(`${name} must be a ${type}`);
  return value;
}

/**
 * An optional whole number within a range.
 * @param {string} name
 * @param {number | undefined} value
 */
export function whole(name, value, least = 0, most = 2 ** 32 - 1) {
  optional(name, value, "number");
  if (value === undefined || (Number.isInteger(value) && value >= least && value <= most)) return value;
  throw new GridjumpError(`${name} must be a whole number from ${least} to ${most}`);
}

/**
 * A whole number of 64 bits. Beyond 2^53 it must be given as a bigint.
 * @param {string} name
 * @param {number | bigint} value
 */
export function uint64(name, value) {
  if (typeof value !== "bigint") return BigInt(whole(name, value, 0, Number.MAX_SAFE_INTEGER) ?? 0);
  if (value !== BigInt.asUintN(64, value)) throw new GridjumpError(`${name} must be from 0 to 2^64 - 1`);
  return value;
}
