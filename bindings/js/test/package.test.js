// The package as a user gets it. `.ci/js` runs this file in a fresh folder that has installed the tarball.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { GridjumpError, generate, html, solve, solveBatch } from "gridjump";

import { GRIDJUMP_CHECKOUT, gridjump, read } from "./command.js";

const WAREHOUSE = read("inputs/examples/warehouse.txt").toString();
const MONKEY_MAP = read("inputs/examples/monkey-map.txt").toString();
const BAD = "#####\n#@0.#\n#####\n\n>";

test("solve takes a string or bytes, and returns bigints", () => {
  assert.deepEqual(solve(WAREHOUSE), { puzzle: "warehouse", part1: 10092n, part2: 9021n });
  assert.deepEqual(solve(Buffer.from(MONKEY_MAP)), { puzzle: "monkey-map", part1: 6032n, part2: 5031n });
  assert.deepEqual(solve(MONKEY_MAP, { part: 2 }), { puzzle: "monkey-map", part1: null, part2: 5031n });
  assert.equal(solve(`\u{feff}${WAREHOUSE}`, { puzzle: "warehouse" }).part1, 10092n);
  assert.throws(() => solve(WAREHOUSE, { puzzle: "monkey-map" }), GridjumpError);
});

test("every committed input, and large generated ones, get the command's answers alone and in a batch", () => {
  const rows = read("inputs/answers.csv").toString().trimEnd().split("\n").slice(1);
  const inputs = rows.map((row) => read(`inputs/${row.split(",")[0]}`));
  inputs.push(
    generate("warehouse", 1, { size: 400 }),
    generate("monkey-map", 1, { side: 200, maxCount: 2n ** 63n }),
  );
  for (let seed = 0; seed < 70; seed++) inputs.push(generate(seed % 7 ? "warehouse" : "monkey-map", seed));
  const expected = inputs.map((input) => {
    const { puzzle, part1 = null, part2 } = JSON.parse(gridjump("solve - --format jsonl", input));
    return { puzzle, part1: part1 === null ? null : BigInt(part1), part2: BigInt(part2) };
  });
  assert.deepEqual(
    inputs.map((input) => solve(input)),
    expected,
  );
  assert.deepEqual(solveBatch(inputs.values()), expected);
});

test("an error has a kind and a place", () => {
  assert.throws(() => solve(BAD), {
    name: "GridjumpError",
    kind: "invalid-map",
    line: 2,
    column: 3,
    excerpt: "#@0.#\n  ^",
  });
  assert.throws(() => solve(""), { kind: "empty", line: null, column: null });
  assert.throws(() => solve(new Uint8Array(2 ** 31)), { kind: "too-large" });
  assert.equal(solve(WAREHOUSE).part1, 10092n);
});

test("a map that does not fold gets no answer, unless it is said to be flat", () => {
  const trimmed = MONKEY_MAP.replace(/^ +/gm, "");
  for (const damaged of [trimmed, MONKEY_MAP.replace(/.*\n/, ""), "...\n\n4"]) {
    const refusal = { kind: "not-a-cube", message: /`flat`/ };
    for (const call of [solve, html]) assert.throws(() => call(damaged, { part: 1 }), refusal);
    const [error] = solveBatch([damaged]);
    assert.ok(error instanceof GridjumpError && !("part1" in error));
  }
  const part1 = BigInt(gridjump("solve - --flat --part 1", trimmed));
  assert.deepEqual(solve(trimmed, { flat: true }), { puzzle: "monkey-map", part1, part2: null });
  assert.equal(solveBatch([trimmed], { flat: true })[0].part1, part1);
  assert.match(html(trimmed, { flat: true }), /^<!doctype/);
});

test("in a batch, a bad input's place holds its error", () => {
  const [first, error, last] = solveBatch([WAREHOUSE, BAD, MONKEY_MAP], { part: 1 });
  assert.ok(error instanceof GridjumpError);
  assert.deepEqual([first.part1, first.part2, error.line, last.part1], [10092n, null, 2, 6032n]);
  assert.deepEqual(solveBatch([]), []);
});

test("generate gives the command's bytes", () => {
  for (const [puzzle, seed, shape, flags] of [
    ["warehouse", undefined, undefined, "--seed 0"],
    ["warehouse", 2n ** 64n - 1n, { size: 9 }, "--seed 18446744073709551615 --size 9"],
    [
      "warehouse",
      3,
      { width: 9, height: 7, walls: 0.1, boxes: 0.3, moves: 5 },
      "--seed 3 --width 9 --height 7 --walls 0.1 --boxes 0.3 --moves 5",
    ],
    [
      "monkey-map",
      4,
      { side: 3, net: 41, walls: 0.2, moves: 6, maxCount: 9 },
      "--seed 4 --side 3 --net 41 --walls 0.2 --moves 6 --max-count 9",
    ],
    ["monkey-map", 5, { net: "random" }, "--seed 5 --net random"],
  ]) {
    assert.equal(generate(puzzle, seed, shape), gridjump(`gen ${puzzle} ${flags}`));
  }
});

test("html gives the command's page", () => {
  writeFileSync("a&b.txt", MONKEY_MAP);
  gridjump("show a&b.txt --part 2 --step 4 -o run.html");
  assert.equal(html(MONKEY_MAP, { part: 2, step: 4, title: "a&b.txt" }), readFileSync("run.html", "utf8"));
  assert.throws(() => html(`${".".repeat(1001)}\n\n1`, { flat: true }), { kind: "too-large" });
});

test("a wrong argument is refused, and never rounded or ignored", () => {
  for (const call of [
    () => solve(12),
    () => solve(new Uint16Array(4)),
    () => solve(WAREHOUSE, 2),
    () => solve(WAREHOUSE, { part: "2" }),
    () => solve(WAREHOUSE, { flat: "no" }),
    () => solve(WAREHOUSE, { prat: 2 }),
    () => solveBatch(WAREHOUSE),
    () => generate("warehouse", 0, { side: 4 }),
    () => generate("warehouse", 0, { size: 9, width: 9 }),
  ]) {
    assert.throws(call, TypeError);
  }
  for (const call of [
    () => solve(WAREHOUSE, { part: 3 }),
    () => solve(WAREHOUSE, { puzzle: "sokoban" }),
    () => html(WAREHOUSE, { step: -1 }),
    () => generate("sokoban"),
    () => generate("warehouse", 1.5),
    () => generate("warehouse", 2n ** 64n),
    () => generate("warehouse", 0, { size: 2 ** 32 + 9 }),
    () => generate("warehouse", 0, { size: 2 ** 16 }),
    () => generate("warehouse", 0, { moves: 2 ** 32 - 1 }),
    () => generate("warehouse", 0, { walls: NaN }),
    () => generate("monkey-map", 0, { side: 2 ** 31 }),
    () => generate("monkey-map", 0, { moves: 2 ** 31 }),
    () => generate("monkey-map", 0, { net: 64 }),
  ]) {
    assert.throws(call, { kind: "invalid-setting" }, String(call));
  }
});

test("the module uses vector instructions, and has the crate's version", async () => {
  const { simdLevel } = await import("./node_modules/gridjump/dist/gridjump.js");
  assert.equal(simdLevel(), "simd128");
  const { version } = JSON.parse(readFileSync("node_modules/gridjump/package.json"));
  assert.equal(gridjump("--version").split(/\s/)[1], version);
});

test("the declarations accept right calls and refuse wrong ones", () => {
  const program = `
    import { type Answers, GridjumpError, generate, html, solve, solveBatch } from "gridjump";
    const answer: bigint | null = solve(generate("monkey-map", 1n, { side: 4 }), { part: 1 }).part1;
    const results: (Answers | GridjumpError)[] = solveBatch([html("", { step: 1 }), new Uint8Array()]);
    const line: number | null = results[0] instanceof GridjumpError ? results[0].line : null;
    // @ts-expect-error
    solve("", { part: 3 });
    // @ts-expect-error
    generate("warehouse", 1, { side: 4 });`;
  writeFileSync("program.mts", program);
  const tsc = join(GRIDJUMP_CHECKOUT, "bindings/js/node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "--strict", "--noEmit", "--module", "nodenext", "program.mts"], {
    stdio: "inherit",
  });
});
