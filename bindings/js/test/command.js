// The `gridjump` command, which the tests take as the truth. `.ci/js` sets both variables.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

export const { GRIDJUMP_COMMAND, GRIDJUMP_CHECKOUT } = process.env;

/** What the command prints. */
export function gridjump(args, input) {
  return execFileSync(GRIDJUMP_COMMAND, args.split(" "), { input, encoding: "utf8", maxBuffer: 1 << 26 });
}

/** The steps of a run. Index 0 is empty, so that an index is a step's number. */
export function trace(input, part) {
  const lines = gridjump(`trace - --part ${part} --format jsonl`, input).trimEnd().split("\n");
  return [undefined, ...lines.map((line) => JSON.parse(line))];
}

/** The bytes of a file in the checkout. */
export function read(path) {
  return readFileSync(join(GRIDJUMP_CHECKOUT, path));
}
