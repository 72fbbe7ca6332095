// The player under a real keyboard and mouse.

import assert from "node:assert/strict";
import { test } from "node:test";

import { addressed } from "./address.js";
import { drag, openPlayer, painted, pointAtColour, stepNumber } from "./browser.js";
import { read } from "./command.js";

const WAREHOUSE = read("inputs/examples/warehouse.txt");
const MONKEY_MAP = read("inputs/examples/monkey-map.txt");

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  return stepNumber(page);
}

test("the Step box keeps its keys until Enter or Escape, and a reload keeps the step", async (t) => {
  const page = await openPlayer(t, WAREHOUSE, "--step 5");
  await page.click("#step");
  await press(page, "Control+a", "Space", "p");
  assert.deepEqual([await page.textContent("#play"), await page.inputValue("#slider")], ["Play", "5"]);
  assert.equal(await press(page, "Control+a", "4", "0", "Enter", "ArrowRight"), 41);
  await page.click("#step");
  assert.equal(await press(page, "Control+a", "9", "Escape", "ArrowRight"), 42);
  await addressed(page, 42);
  await page.reload();
  assert.equal(await stepNumber(page), 42);
  assert.equal(await press(page, "Home"), 0);
  await addressed(page, 0);
});

test("the keys go to the run after the mouse has used a control, and Caps Lock is not Shift", async (t) => {
  const page = await openPlayer(t, WAREHOUSE, "--part 1");
  for (const control of ["#forward", "#slider", "#as-text summary"]) {
    await page.click(control);
    const before = await stepNumber(page);
    assert.equal(await press(page, "ArrowLeft", "ArrowRight"), before, control);
    // With Caps Lock on, the letter is a capital unless Shift is held.
    const blocked = await press(page, "B");
    assert.ok(blocked > before, control);
    assert.ok((await press(page, "B")) > blocked, control);
    assert.equal(await press(page, "Shift+b"), blocked, control);
    for (const label of ["Pause", "Play"]) {
      await press(page, "Space");
      assert.equal(await page.textContent("#play"), label, control);
    }
  }
});

test("a list that has the focus keeps the arrows", async (t) => {
  const page = await openPlayer(t, WAREHOUSE, "--part 1");
  await page.focus("#speed");
  assert.equal(await press(page, "ArrowRight"), 0);
  assert.equal(await page.inputValue("#speed"), "15");
  assert.equal(await press(page, "Enter", "ArrowRight"), 1);
});

test("however the cube was turned, it unfolds into a map that faces the viewer", async (t) => {
  const page = await openPlayer(t, MONKEY_MAP, "--part 2 --step 7");
  for (const [turn, unfold] of [
    [() => drag(page, "#scene", 300), () => page.click("#fold")],
    [() => page.uncheck("#follow"), () => press(page, "f")],
    [() => press(page, "Shift+ArrowDown", "End"), () => page.press("#folded", "Home")],
  ]) {
    await turn();
    await unfold();
    await painted(page);
    const rotation = await page.$eval("#cube", (cube) => [
      ...new DOMMatrix(getComputedStyle(cube).transform).toFloat64Array(),
    ]);
    rotation.forEach((value, at) => assert.ok(Math.abs(value - Number(at % 5 === 0)) < 1e-4, `${turn}: ${rotation}`));
    await page.click("#fold");
  }
});

test("the label names what is under the pointer after the view has moved", async (t) => {
  const page = await openPlayer(t, MONKEY_MAP, "--part 2 --step 5");
  for (const [canvases, keys] of [
    ["#cube canvas", ["Home"]],
    ["#board", ["+", "+"]],
  ]) {
    await page.fill("#slider", "5");
    await press(page, "Escape");
    await page.evaluate(() => addEventListener("pointermove", ({ x, y }) => (window.mouse = [x, y])));
    assert.equal(await pointAtColour(page, canvases, "blocked"), "row 12, column 15");
    await press(page, ...keys);
    await painted(page);
    const label = await page.textContent("#pointed-at");
    assert.notEqual(label, "row 12, column 15");
    const place = await page.evaluate(() => window.mouse);
    await page.mouse.move(0, 0);
    await page.mouse.move(...place);
    assert.equal(await page.textContent("#pointed-at"), label);
  }
});

test("after the step's line has been opened, a click above it is not lost", async (t) => {
  const page = await openPlayer(t, ". . .\n\n4R4L4", "--flat", { viewport: { width: 390, height: 700 } });
  const height = async () => (await page.locator("#event").boundingBox()).height;
  for (const [target, hasWorked] of [
    ["#zoom-in", () => page.$eval("#board", (board) => board.matches(".draggable"))],
    ['#later [data-step="3"]', async () => (await stepNumber(page)) === 3],
  ]) {
    await press(page, "Home", "ArrowRight");
    const closed = await height();
    await page.click("#event");
    assert.ok((await height()) > closed + 10);
    const box = await page.locator(target).boundingBox();
    await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2, { delay: 50 });
    assert.ok(await hasWorked(), target);
  }
});
