// A short pass in Firefox. Puppeteer drives it, as Playwright needs a patched build of that browser.

import assert from "node:assert/strict";
import { chownSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

import { addressed } from "./address.js";
import { gridjump, read } from "./command.js";
import { browserEnvironment, folder, temporaryFile } from "./folder.js";
import { url } from "./site.js";

const MONKEY_MAP = read("inputs/examples/monkey-map.txt").toString();

// This is how a container job on GitHub starts: as root, with a home that another user owns.
if (process.getuid?.() === 0) {
  process.env.HOME = join(folder, "another-user");
  mkdirSync(process.env.HOME);
  chownSync(process.env.HOME, 1001, 1001);
}

const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX,
  env: browserEnvironment(),
  // The tests need no host by name, so the browser's background requests are stopped before they are made.
  extraPrefsFirefox: { "ui.prefersReducedMotion": 1, "network.dns.disabled": true, "network.proxy.type": 0 },
});
after(() => browser.close());

async function open(t, address) {
  const [page, errors] = [await browser.newPage(), []];
  page.on("pageerror", (error) => errors.push(error));
  t.after(() => assert.deepEqual(errors, []));
  await page.goto(address);
  return page;
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Waits until an element of the page, or of the player in it, has this value or text. */
function shows(page, id, expected) {
  const has = (id, expected) => {
    const element = document.getElementById(id) ?? window.frames[0]?.document.getElementById(id);
    return (element?.value ?? element?.textContent) === expected;
  };
  return page.waitForFunction(has, {}, id, expected);
}

test("the player: the Step box, the keys, a reload, pointing, and unfolding after a drag", async (t) => {
  gridjump(`show - --part 2 -o ${join(folder, "run.html")}`, MONKEY_MAP);
  const page = await open(t, pathToFileURL(join(folder, "run.html")).href);
  await page.click("#step", { count: 3 });
  await press(page, "4", "Enter", "ArrowRight");
  await addressed(page, 5);
  await page.reload();
  await shows(page, "event", gridjump("trace - --part 2 --from 5 --to 5", MONKEY_MAP).trim());

  const { x, y, width, height } = await (await page.$("#scene")).boundingBox();
  const middle = [Math.round(x + width / 2), Math.round(y + height / 2)];
  await page.mouse.move(middle[0] - 100, middle[1]);
  await page.mouse.down();
  await page.mouse.move(middle[0], middle[1], { steps: 3 });
  await page.mouse.up();
  await press(page, "f");
  // The mean of the net's corners, which is at the middle of the view, lies on this tile.
  await shows(page, "pointed-at", "row 7, column 9");
  assert.ok(await page.$eval("#cube", (cube) => new DOMMatrix(getComputedStyle(cube).transform).m33 > 0.999));
});

test("the page: a file's error is mended in the box, the keys need no click, and a reload loses nothing", async (t) => {
  const page = await open(t, url);
  await shows(page, "message", "");
  await (await page.$("#file")).uploadFile(temporaryFile("typo.txt", MONKEY_MAP.replace("R5", "Rx5")));
  await page.waitForSelector("#go-to-error:not([hidden])");
  await page.click("#message");
  await press(page, "Delete");
  await shows(page, "part2", "5031");
  await shows(page, "move", "start");
  await press(page, "Escape", "End", "ArrowLeft");
  await addressed(page, 12);
  await page.reload();
  await shows(page, "step", "12");
  await shows(page, "input", MONKEY_MAP);
});

test("the page: Ctrl+V needs no click", async (t) => {
  const withControl = async (page, ...keys) => {
    await page.keyboard.down("Control");
    await press(page, ...keys);
    await page.keyboard.up("Control");
  };
  const editor = await open(t, `data:text/html,<textarea>${encodeURIComponent(MONKEY_MAP)}</textarea>`);
  await editor.click("textarea");
  await withControl(editor, "a", "c");
  const page = await open(t, url);
  await withControl(page, "v");
  await shows(page, "part2", "5031");
  await shows(page, "input", MONKEY_MAP);
});
