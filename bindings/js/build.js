// Builds the package into `dist`, and the static page with a copy of the package into `site`.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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

// These are meant for the host's processor, and would override the vector flag in `.cargo/config.toml`.
delete process.env.RUSTFLAGS;
delete process.env.CARGO_ENCODED_RUSTFLAGS;

const cargoFlags = ["--locked", "--target-dir", "target"];
run("cargo", "build", ...cargoFlags, "--release", "--target", TARGET);
const module = `target/${TARGET}/release/gridjump_js.wasm`;
run("cargo", "run", ...cargoFlags, "--package", "glue", "--example", "glue", "--", module, "dist");
const base64 = readFileSync("dist/gridjump_bg.wasm", "base64");
writeFileSync("dist/module.js", `export default /** @type {string} */ ("${base64}");\n`);
for (const file of ["dist/gridjump_bg.wasm", "dist/gridjump_bg.wasm.d.ts"]) rmSync(file);
run(process.execPath, TSC, "--project", "tsconfig.types.json");
cpSync("../../LICENSE", "LICENSE");

const copies = {
  page: "site",
  src: "site/src",
  dist: "site/dist",
  "../../src/render/html/player/keys.js": "site/keys.js",
};
for (const [from, to] of Object.entries(copies)) cpSync(from, to, { recursive: true });
// As a module, the examples load with the page or fail with it, and a server's error page cannot pass for one.
const example = (/** @type {string} */ name) => readFileSync(`../../inputs/examples/${name}.txt`, "utf8");
const examples = { warehouse: example("warehouse"), monkeyMap: example("monkey-map") };
writeFileSync("site/examples.js", `export default ${JSON.stringify(examples)};\n`);
