// The static page, served from `site` under a subfolder as a static host might.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";

import sirv from "sirv";

import { assertShows, open } from "./browser.js";
import { GRIDJUMP_CHECKOUT, gridjump, read, trace } from "./command.js";

const server = createServer(sirv(join(GRIDJUMP_CHECKOUT, "bindings/js"), { dev: true })).listen(
  0,
  "127.0.0.1",
);
await once(server, "listening");
after(() => server.close());
const url = `http://127.0.0.1:${server.address().port}/site/`;

function openPage(t, options) {
  const ready = (page) => page.waitForFunction(() => document.getElementById("message").textContent === "");
  return open(t, url, { mayLoad: (request) => request.startsWith(url), ready, ...options });
}

const answers = async (page) => [await page.textContent("#part1"), await page.textContent("#part2")];

/** The player's frame, once it has started and says that it shows `heading`. */
async function player(page, heading) {
  await page.frameLocator("#player").getByText(heading).waitFor();
  return page.mainFrame().childFrames()[0];
}

test("a pasted input gets its answers, and a player of either part", async (t) => {
  const input = read("inputs/examples/monkey-map.txt");
  const page = await openPage(t);
  await page.fill("#input", input.toString());
  assert.deepEqual(await answers(page), ["6032", "5031"]);
  for (const part of [2, 1]) {
    await page.selectOption("#part", `${part}`);
    const frame = await player(page, `Monkey Map, part ${part}`);
    await frame.click("#last");
    await frame.click("#back");
    await assertShows(frame, trace(input, part)[12]);
  }
  const [download] = await Promise.all([page.waitForEvent("download"), page.press("#save", "Enter")]);
  assert.equal(download.suggestedFilename(), "run.html");
});

test("each example gets the answers that the command gives", async (t) => {
  const page = await openPage(t, { viewport: { width: 320, height: 640 } });
  for (let index = 1; index < (await page.locator("#example option").count()); index++) {
    await page.selectOption("#example", { index });
    const { part1, part2 } = JSON.parse(gridjump("solve - --format jsonl", await page.inputValue("#input")));
    assert.deepEqual(await answers(page), [`${part1}`, `${part2}`]);
    await player(page, await page.inputValue("#example"));
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test("a dropped or picked file is read as the command reads it", async (t) => {
  const page = await openPage(t);
  const bytes = read("inputs/saved/warehouse-utf16.txt");
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "<b>dropped.txt"));
      return transfer;
    },
    [...bytes],
  );
  await page.dispatchEvent("#input", "drop", { dataTransfer });
  await player(page, "<b>dropped.txt");
  const { part1, part2 } = JSON.parse(gridjump("solve - --format jsonl", bytes));
  assert.deepEqual(await answers(page), [`${part1}`, `${part2}`]);

  await page.setInputFiles("#file", join(GRIDJUMP_CHECKOUT, "inputs/examples/warehouse.txt"));
  await player(page, "warehouse.txt");
  assert.deepEqual(await answers(page), ["10092", "9021"]);
});

test("an error has its place, and whatever can still be given is given", async (t) => {
  const page = await openPage(t);
  await page.fill("#input", "...\n\n4");
  assert.deepEqual(await answers(page), ["1008", "–"]);
  assert.match(await page.textContent("#message"), /not a cube net/);
  await player(page, "Monkey Map, part 1");

  await page.fill("#input", `${".".repeat(1001)}\n\n4`);
  assert.deepEqual(await answers(page), ["1020", "–"]);
  assert.match(await page.textContent("#refusal"), /the limit is 1000/);
  assert.ok(await page.isHidden("#player"));

  await page.fill("#input", "#####\n#@0.#\n#####\n\n>");
  assert.deepEqual(await answers(page), ["–", "–"]);
  assert.match(await page.textContent("#message"), /^Error: line 2, column 3: /);
  assert.equal(await page.textContent("#excerpt"), "#@0.#\n  ^");
  assert.ok(await page.isHidden("#watch"));
});
