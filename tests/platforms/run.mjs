// Cargo's runner for wasm32-unknown-unknown: node run.mjs TESTS.wasm [--skip PATTERN]...
// Calls each test that exported_test.rs has exported, in an instance of its own.

import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";

const options = { skip: { type: "string", multiple: true, default: [] } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const module = new WebAssembly.Module(readFileSync(positionals[0]));

/** Why the test failed, or undefined if it passed. */
function failure(name) {
  let message;
  const panicked = (address, length) => {
    message = Buffer.from(exports.memory.buffer, address >>> 0, length).toString();
  };
  const { exports } = new WebAssembly.Instance(module, { runner: { panicked } });
  try {
    return exports[name]() ? undefined : "it returned an error";
  } catch (trap) {
    return message ?? trap.stack;
  }
}

const counts = { ok: 0, FAILED: 0, skipped: 0 };
for (const { name } of WebAssembly.Module.exports(module)) {
  const [kind, path] = name.split(" ");
  if (path === undefined) continue;
  const isSkipped = kind === "skip" || values.skip.some((pattern) => path.includes(pattern));
  const reason = isSkipped ? undefined : failure(name);
  const outcome = isSkipped ? "skipped" : reason === undefined ? "ok" : "FAILED";
  counts[outcome] += 1;
  console.log(`test ${path} ... ${outcome}${reason === undefined ? "" : `\n${reason}`}`);
}
console.log(`\ntest result: ${counts.ok} passed; ${counts.FAILED} failed; ${counts.skipped} skipped\n`);
process.exitCode = counts.ok > 0 && counts.FAILED === 0 ? 0 : 1;
