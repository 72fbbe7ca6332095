// The packed tarball in a fresh Vite project with no configuration.
// Vite is the one in the lock file, unless VITE_VERSION picks another.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { open } from "./browser.js";
import { GRIDJUMP_CHECKOUT, read } from "./command.js";

const FILES = {
  "package.json": '{"type": "module"}',
  "index.html": '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
  // The message is sent at once, so a Worker that is still loading would miss it.
  "main.js": `
    import { solve } from "gridjump";
    const input = ${JSON.stringify(read("inputs/examples/warehouse.txt").toString())};
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => (document.title = solve(input).part1 + " " + data);
    worker.postMessage(input);`,
  "worker.js": `
    import { solve } from "gridjump";
    onmessage = ({ data }) => postMessage(solve(data).part2);`,
};

const root = mkdtempSync(join(tmpdir(), "gridjump-vite-"));
after(() => rmSync(root, { recursive: true }));
for (const [name, text] of Object.entries(FILES)) writeFileSync(join(root, name), text);
const { version } = JSON.parse(read("bindings/js/package.json"));
const { VITE_VERSION } = process.env;
const packages = [join(GRIDJUMP_CHECKOUT, `bindings/js/gridjump-${version}.tgz`)];
if (VITE_VERSION) packages.push(`vite@${VITE_VERSION}`);
execFileSync("npm", ["install", "--no-audit", "--no-fund", ...packages], { cwd: root });
const require = createRequire(VITE_VERSION ? join(root, "main.js") : import.meta.url);
const viteFolder = join(require.resolve("vite/package.json"), "..");
const vite = await import(pathToFileURL(join(viteFolder, "dist/node/index.js")));
const settings = { root, logLevel: "warn" };

for (const [name, serve] of Object.entries({
  served: async () => (await vite.createServer(settings)).listen(),
  built: () => vite.build(settings).then(() => vite.preview(settings)),
})) {
  test(`${name}, the package solves on the page and in a Worker`, async (t) => {
    const server = await serve();
    t.after(() => server.close());
    const page = await open(t, server.resolvedUrls.local[0], { mayLoad: () => true, reloads: true, mayLog: true });
    await page.waitForFunction(() => document.title);
    assert.equal(await page.title(), "10092 9021");
  });
}
