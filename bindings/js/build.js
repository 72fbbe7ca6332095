// Builds the package into `dist`, and the static page with a copy of the package into `site`.

import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const TSC = createRequire(import.meta.url).resolve("typescript/bin/tsc");

/**
 * Runs a program. What it prints goes to standard error, as `npm pack` prints the tarball's name.
 * @param {string} program
 * @param {string[]} args
 */
function run(program, ...args) {
  execFileSync(program, args, { stdio: ["ignore", process.stderr, process.stderr] });
}

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
for (const folder of ["dist", "site"]) rmSync(folder, { recursive: true, force: true });

const cargoFlags = ["--locked", "--target-dir", "target"];
run("cargo", "build", ...cargoFlags, "--release", "--target", TARGET);
const module = `target/${TARGET}/release/gridjump_js.wasm`;
run("cargo", "run", ...cargoFlags, "--package", "glue", "--example", "glue", "--", module, "dist");
run(process.execPath, TSC, "--project", "tsconfig.types.json");
cpSync("../../LICENSE", "LICENSE");

const copies = { page: "site", src: "site/src", dist: "site/dist", "../../inputs/examples": "site/examples" };
for (const [from, to] of Object.entries(copies)) cpSync(from, to, { recursive: true });
