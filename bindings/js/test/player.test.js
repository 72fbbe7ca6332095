// The page that `gridjump show -o run.html` writes.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertShows, openPlayer, painted, pointAtColour, stepNumber } from "./browser.js";
import { gridjump, read, trace } from "./command.js";

const WAREHOUSE = read("inputs/examples/warehouse.txt");
const MONKEY_MAP = read("inputs/examples/monkey-map.txt");

async function picture(page) {
  await painted(page);
  return page.$eval("#board", (canvas) => canvas.toDataURL());
}

for (const [name, parts] of [
  ["generated/warehouse-000001", [1, 2]],
  ["generated/monkey-map-000001", [1, 2]],
  ["edge-cases/monkey-map/many-laps", [1, 2]],
  ["edge-cases/monkey-map/left-margin-counts", [2]],
]) {
  for (const part of parts) {
    test(`${name}, part ${part}: every way of moving agrees with trace and show`, async (t) => {
      const input = read(`inputs/${name}.txt`);
      const steps = trace(input, part);
      const last = steps.length - 1;
      const page = await openPlayer(t, input, `--part ${part}`);
      await page.click("#as-text summary");
      const assertAt = async (step) => {
        await painted(page);
        if (step > 0) await assertShows(page, steps[step]);
        assert.equal(await page.textContent("#text"), gridjump(`show - --part ${part} --step ${step}`, input));
      };
      const middle = Math.floor(last / 2);
      for (const [act, step] of [
        [() => {}, 0],
        [() => page.keyboard.press("ArrowRight"), 1],
        [() => page.click("#forward"), 2],
        [() => page.keyboard.press("End"), last],
        [() => page.keyboard.press("ArrowRight"), last],
        [() => page.keyboard.press("ArrowLeft"), last - 1],
        [() => page.fill("#slider", `${middle}`), middle],
        [() => page.click("#back"), middle - 1],
        [() => page.click(`#later [data-step="${middle + 1}"]`), middle + 1],
        [() => page.keyboard.press("Home"), 0],
        [() => page.fill("#step", `${last - 2}`).then(() => page.keyboard.press("Enter")), last - 2],
        [() => page.fill("#step", "1e99").then(() => page.keyboard.press("Enter")), last],
      ]) {
        await act();
        await assertAt(step);
      }
    });
  }
}

test("the picture of a step is the same from either side", async (t) => {
  const page = await openPlayer(t, WAREHOUSE, "--part 2 --step 300");
  const forwards = await picture(page);
  await page.keyboard.press("End");
  assert.notEqual(await picture(page), forwards);
  await page.fill("#slider", "300");
  assert.equal(await picture(page), forwards);
});

test("the address names the step to open at, and overrides --step", async (t) => {
  const page = await openPlayer(t, WAREHOUSE, "--step 5", { hash: "#step=41" });
  assert.equal(await stepNumber(page), 41);
  await page.evaluate(() => (location.hash = "step=7"));
  await page.waitForFunction(() => document.getElementById("step").value === "7");
});

test("space plays and pauses, and playing stops at the end", async (t) => {
  const page = await openPlayer(t, WAREHOUSE, "--part 1");
  await page.keyboard.press("Space");
  await page.waitForFunction(() => document.getElementById("step").value > 0);
  await page.keyboard.press("Space");
  const paused = await stepNumber(page);
  await page.selectOption("#speed", "2000");
  await painted(page);
  assert.equal(await stepNumber(page), paused);
  await page.click("#play");
  await page.waitForFunction(() => document.getElementById("step").value === "700");
  assert.deepEqual([await page.textContent("#score"), await page.textContent("#play")], ["10092", "Play"]);
});

test("the jumps stop at each push, blocked move and crossing, both ways", async (t) => {
  const pushes = gridjump("gen warehouse --size 8 --moves 40");
  const moves = trace(pushes, 2).slice(1);
  const robot = gridjump("show - --part 2 --step 0", pushes)
    .split("\n")
    .map((row) => row.indexOf("@"));
  const start = { row: robot.findIndex((column) => column >= 0), column: Math.max(...robot) };
  const stayed = ({ row, column }, at) =>
    row === (moves[at - 1] ?? start).row && column === (moves[at - 1] ?? start).column;
  const walks = gridjump("trace - --part 2", MONKEY_MAP).split("\n");
  const saying = (word) => walks.flatMap((line, at) => (line.includes(word) ? [at + 1] : []));
  for (const [input, key, expected] of [
    [pushes, "p", moves.filter(({ pushed }) => pushed > 0).map(({ step }) => step)],
    [pushes, "b", moves.filter(stayed).map(({ step }) => step)],
    [MONKEY_MAP, "c", saying("edge")],
    [MONKEY_MAP, "b", saying("stopped")],
  ]) {
    assert.ok(expected.length > 1);
    const page = await openPlayer(t, input, "--part 2");
    const stops = [];
    // One press more than there are stops shows that the last one holds.
    for (const press of [
      ...expected.map(() => key),
      key,
      ...expected.slice(1).map(() => `Shift+${key.toUpperCase()}`),
    ]) {
      await page.keyboard.press(press);
      stops.push(await stepNumber(page));
    }
    assert.deepEqual(stops, [...expected, ...expected.toReversed()]);
  }
});

test("a push highlights its boxes, a blocked move its wall, and pointing names their cells", async (t) => {
  const page = await openPlayer(t, "#######\n#.....#\n#@OOO.#\n#######\n\n>>^^", "--step 1");
  assert.equal(await page.textContent("#event"), "Step 1: pushed 3 boxes right, to (2, 3), (2, 4), (2, 5)");
  assert.equal(await pointAtColour(page, "#board", "moved"), "row 2, column 4");
  await page.keyboard.press("ArrowRight");
  assert.equal(
    await page.textContent("#event"),
    "Step 2: blocked by the wall at (2, 6), behind 3 boxes at (2, 3), (2, 4), (2, 5)",
  );
  await page.keyboard.press("End");
  await page.keyboard.press("+");
  assert.equal(await pointAtColour(page, "#board", "blocked"), "row 0, column 2");
});

test("the wall that stops a walker is marked on the net and on the cube", async (t) => {
  for (const canvases of ["#board", "#cube canvas"]) {
    const page = await openPlayer(t, MONKEY_MAP, "--part 2 --step 5");
    assert.equal(await pointAtColour(page, canvases, "blocked"), "row 12, column 15");
  }
});

test("on a large map the cross shows just ahead of the walker, and not below it", async (t) => {
  const rows = Array.from({ length: 200 }, (_, row) => ".".repeat(100) + (row === 99 ? "#" : ".").padEnd(100, "."));
  const page = await openPlayer(t, `${rows.join("\n")}\n\n0R99L150`, "--flat --step 5");
  assert.match(await page.textContent("#event"), /stopped by the wall at \(100, 101\)$/);
  const [row, column] = (await pointAtColour(page, "#board", "blocked")).match(/\d+/g).map(Number);
  assert.ok(Math.abs(row - 100) <= 1 && column > 104 && column < 110, `row ${row}, column ${column}`);
});

test("a crossing that a wall blocks is a stop, and its edge is named", async (t) => {
  for (const [input, flags, edge] of [
    [" .\n....\n #\n\nL1R", "--flat", "the edge"],
    [" .\n..#.\n .\n\n0R0L1R", "--part 2", "edge [A-G]"],
  ]) {
    const page = await openPlayer(t, input, flags);
    await page.keyboard.press("c");
    assert.match(await page.textContent("#event"), new RegExp(`stopped by the wall at .*, beyond ${edge}$`));
  }
});

test("in a small window, the robot does not hide the box that it pushes in a real warehouse", async (t) => {
  const input = read("inputs/generated/warehouse-000001.txt");
  const { step } = trace(input, 2).find((step) => step?.pushed === 1);
  const page = await openPlayer(t, input, `--part 2 --step ${step}`, { viewport: { width: 800, height: 600 } });
  const [row, column] = (await pointAtColour(page, "#board", "moved")).match(/\d+/g).map(Number);
  assert.match(await page.textContent("#event"), new RegExp(`to \\(${row}, (${column}|${column - 1})\\)$`));
});

test("in a small window, the views and the controls are all on the first screen, and apart", async (t) => {
  const page = await openPlayer(t, read("inputs/generated/monkey-map-000001.txt"), "--part 2");
  for (const [width, height] of [
    [375, 667],
    [640, 480],
    [800, 600],
  ]) {
    await page.setViewportSize({ width, height });
    const [scene, controls] = await Promise.all(["#scene", "#controls"].map((id) => page.locator(id).boundingBox()));
    assert.ok(scene.height > 170 && scene.y + scene.height <= controls.y, `${width}: ${JSON.stringify(scene)}`);
    assert.ok(controls.y + controls.height <= height, `${width}: ${JSON.stringify(controls)}`);
  }
});

test("a long name takes one line, and a click shows all of a long description", async (t) => {
  const options = { name: `${"long ".repeat(40)}.txt`, viewport: { width: 320, height: 640 } };
  const page = await openPlayer(t, ". . .\n\n2", "--flat --step 1", options);
  assert.ok((await page.locator("h1").boundingBox()).height < 30);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  const isCut = () => page.$eval("#event", (text) => text.scrollHeight > text.clientHeight + 1);
  assert.ok(await isCut());
  await page.click("#event");
  assert.ok(!(await isCut()));
});

test("a count beyond 2^53 keeps its digits", async (t) => {
  const input = ".....\n\n18446744073709551613";
  const page = await openPlayer(t, input, "--flat --step 1");
  await assertShows(page, JSON.parse(gridjump("trace - --flat --format jsonl", input)));
  assert.equal(`${await page.textContent("#event")}\n`, gridjump("trace - --flat", input));
});

test("a file's name stays text", async (t) => {
  const name = "<img src=x onerror=alert(1)> {script} &amp; <!--.txt";
  const page = await openPlayer(t, WAREHOUSE, "--step 1", { name });
  assert.deepEqual([await page.title(), await page.textContent("h1")], [name, name]);
  assert.equal(await stepNumber(page), 1);
});

test("the board follows a change to dark mode", async (t) => {
  const page = await openPlayer(t, WAREHOUSE, "--part 1", { colorScheme: "light" });
  const light = await picture(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.waitForFunction((light) => document.getElementById("board").toDataURL() !== light, light);
});

test("at a phone's width everything fits, and Tab reaches every control", async (t) => {
  const page = await openPlayer(t, MONKEY_MAP, "--part 2", { viewport: { width: 320, height: 640 } });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  const controls = await page
    .locator(":is(button, input, select, #event):visible")
    .evaluateAll((all) => all.map(({ id }) => id));
  for (const id of controls) {
    await page.keyboard.press("Tab");
    assert.equal(await page.evaluate(() => document.activeElement.id), id);
  }
});
