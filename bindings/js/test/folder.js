// A temporary folder for the tests' files, which is also the browsers' home.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const folder = mkdtempSync(join(tmpdir(), "gridjump-"));
process.on("exit", () => rmSync(folder, { recursive: true, maxRetries: 5 }));

/**
 * The environment to start a browser in. Firefox refuses to run as root if `HOME` belongs to another user, as it
 * does in a container job on GitHub. A home of their own also keeps both browsers out of the user's.
 */
export function browserEnvironment() {
  return { ...process.env, HOME: folder };
}

/** Writes a file that is deleted after the tests, and returns its path. */
export function temporaryFile(name, contents) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}
