// Opens pages in headless Chromium, and fails a test on any console message or unexpected request.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { GRIDJUMP_COMMAND } from "./command.js";
import { browserEnvironment, folder, temporaryFile } from "./folder.js";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  env: browserEnvironment(),
  // The tests need no other host, so the browser's background requests are stopped before they are made.
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"],
});
after(() => browser.close());

/** Opens `url`, and closes it after the test `t`. Once the page has loaded, it may request nothing unless it `reloads`. */
export async function open(
  t,
  url,
  { mayLoad = (request) => request === url.split("#")[0], ready, reloads = false, mayLog = false, ...options } = {},
) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  const problems = [];
  let isLoading = true;
  if (!mayLog) page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("request", (request) => {
    if (!(mayLoad(request.url()) && (isLoading || request.isNavigationRequest()))) problems.push(request.url());
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(url);
  await ready?.(page);
  isLoading = reloads;
  return page;
}

/** Runs `gridjump show NAME FLAGS -o run.html`, and returns the file's URL, which is always the same. */
export function writePlayer(input, flags, name = "input.txt") {
  const [source, output] = [temporaryFile(name, input), join(folder, "run.html")];
  execFileSync(GRIDJUMP_COMMAND, ["show", source, ...flags.split(" "), "-o", output]);
  return pathToFileURL(output).href;
}

/** Writes a player, and opens it from disk. */
export function openPlayer(t, input, flags, { name, hash = "", ...options } = {}) {
  return open(t, writePlayer(input, flags, name) + hash, options);
}

/** Waits until the canvases have been painted. */
export function painted(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** The step that the player shows, in the fields of `trace --format jsonl`. */
export function shown(page) {
  return page.evaluate(() => {
    const text = (id) => document.getElementById(id).textContent;
    const step = document.getElementById("step").value;
    return { step, move: text("move"), row: text("row"), column: text("column"), score: text("score") };
  });
}

export async function stepNumber(page) {
  return Number((await shown(page)).step);
}

/** Drags the mouse to the right from the middle of an element. */
export async function drag(page, selector, pixels) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + pixels, y + height / 2, { steps: 3 });
  await page.mouse.up();
}

/** Checks that the player shows this step of a trace. */
export async function assertShows(page, { step, move, row, column, score }) {
  assert.deepEqual(await shown(page), {
    step: `${step}`,
    move,
    row: `${row}`,
    column: `${column}`,
    score: `${score}`,
  });
}

/** Points the mouse at the middle of what is painted in a colour on the canvases, and returns the readout. */
export async function pointAtColour(page, canvases, colour) {
  await painted(page);
  const point = await page.locator(canvases).evaluateAll((canvases, colour) => {
    const wanted = parseInt(`${getComputedStyle(document.body).getPropertyValue(`--${colour}`).slice(1)}ff`, 16);
    for (const canvas of canvases) {
      const { width, height } = canvas;
      // Chromium warns about a canvas that is read more than once, so a copy is read.
      const copy = new OffscreenCanvas(width, height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const pixels = new DataView(copy.getImageData(0, 0, width, height).data.buffer);
      const found = [...Array(width * height).keys()].filter((at) => pixels.getUint32(4 * at) === wanted);
      if (found.length === 0) continue;
      const mean = (of) => found.reduce((sum, at) => sum + of(at), 0) / found.length / devicePixelRatio;
      // The browser says where on the screen a probe at that pixel lies, whatever the transforms.
      const probe = canvas.parentElement.appendChild(document.createElement("i"));
      probe.style = `position: absolute; left: ${mean((at) => at % width)}px; top: ${mean((at) => Math.floor(at / width))}px`;
      const { x, y } = probe.getBoundingClientRect();
      probe.remove();
      return { x, y };
    }
  }, colour);
  assert.ok(point, `nothing is painted in the colour "${colour}"`);
  await page.mouse.move(point.x, point.y);
  return page.textContent("#pointed-at");
}
