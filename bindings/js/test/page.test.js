// The static page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { addressed } from "./address.js";
import { assertShows, open, painted, stepNumber } from "./browser.js";
import { GRIDJUMP_CHECKOUT, gridjump, read, trace } from "./command.js";
import { temporaryFile } from "./folder.js";
import { url } from "./site.js";

function openPage(t, options) {
  const ready = (page) => page.waitForFunction(() => document.getElementById("message").textContent === "");
  return open(t, url, { mayLoad: (request) => request.startsWith(url), ready, ...options });
}

const WAREHOUSE = read("inputs/examples/warehouse.txt").toString();
const MONKEY_MAP = read("inputs/examples/monkey-map.txt").toString();

const FULL_SIZE_CUBE = read("inputs/generated/monkey-map-000001.txt").toString();
const FLAT_MAP = "....\n.#..\n\n2R1\n";

const answers = async (page) => [await page.textContent("#part1"), await page.textContent("#part2")];

/** The player's frame, once it has started and says that it shows `heading`. */
async function player(page, heading) {
  await page.frameLocator("#player").getByText(heading).waitFor();
  return page.mainFrame().childFrames()[0];
}

/** Drops files from outside the browser on the middle of an element, as the desktop does. */
async function drop(page, selector, ...files) {
  await page.locator(selector).scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const session = await page.context().newCDPSession(page);
  const event = { x: x + width / 2, y: y + height / 2, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, ...event });
}

/** Copies text to the clipboard from another tab, as a user does. */
async function copy(t, text) {
  const editor = await open(t, "about:blank");
  await editor.setContent("<textarea></textarea>");
  await editor.fill("textarea", text);
  for (const key of ["Control+a", "Control+c"]) await editor.keyboard.press(key);
}

/** Clicks the file picker, and chooses a file in its dialog. */
async function choose(page, file) {
  const [dialog] = await Promise.all([page.waitForEvent("filechooser"), page.click("#file")]);
  await dialog.setFiles(file);
}

/** The texts of the user's own inputs, as the box shows them when each is picked with the keyboard. */
async function ownInputs(page) {
  const texts = [];
  await page.press("#example", "Home");
  while (!/^(Warehouse|Monkey map): /.test(await page.inputValue("#example"))) {
    texts.push(await page.inputValue("#input"));
    await page.keyboard.press("ArrowDown");
  }
  return texts;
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
  assert.match(readFileSync(await download.path(), "utf8"), /"opensAt":12,"puzzle":"monkey-map","part":1,/);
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

test("a file that is picked, or dropped on the player, is read as the command reads it", async (t) => {
  const page = await openPage(t);
  await page.fill("#input", MONKEY_MAP);
  await player(page, "Monkey Map");
  const bytes = read("inputs/saved/warehouse-utf16.txt");
  await drop(page, "#player", temporaryFile("<b>dropped.txt", bytes));
  await player(page, "<b>dropped.txt");
  const { part1, part2 } = JSON.parse(gridjump("solve - --format jsonl", bytes));
  assert.deepEqual(await answers(page), [`${part1}`, `${part2}`]);
  assert.equal(await page.inputValue("#input"), new TextDecoder("utf-16le").decode(bytes).replaceAll("\r\n", "\n"));

  await page.setInputFiles("#file", join(GRIDJUMP_CHECKOUT, "inputs/examples/warehouse.txt"));
  await player(page, "warehouse.txt");
  assert.deepEqual(await answers(page), ["10092", "9021"]);
});

test("a map that is too large to draw still gets its answer, and an error has its place", async (t) => {
  const page = await openPage(t);
  await page.fill("#input", `${".".repeat(1001)}\n\n4`);
  await page.check("#flat");
  assert.deepEqual(await answers(page), ["1020", "–"]);
  assert.match(await page.textContent("#refusal"), /the limit is 1000/);
  assert.ok(await page.isHidden("#player"));

  await page.fill("#input", "#####\n#@0.#\n#####\n\n>");
  assert.deepEqual(await answers(page), ["–", "–"]);
  assert.match(await page.textContent("#message"), /^Error: line 2, column 3: /);
  assert.equal(await page.textContent("#excerpt"), "#@0.#\n  ^");
  assert.ok(await page.isHidden("#watch"));
});

test("two files, a folder and a gzip file are refused in words, and the input stays", async (t) => {
  const page = await openPage(t);
  await page.fill("#input", MONKEY_MAP);
  const [plain, packed] = [temporaryFile("a.txt", WAREHOUSE), temporaryFile("a.gz", gzipSync(WAREHOUSE))];
  for (const [files, words] of [
    [[plain, packed], "Drop one at a time"],
    [[dirname(plain)], "is a folder"],
    [[packed], "a.gz is compressed with gzip"],
  ]) {
    await drop(page, "#input", ...files);
    await page.getByText(words).waitFor();
    assert.equal(await page.inputValue("#input"), MONKEY_MAP);
  }
});

test("a file's error shows its caret on a phone, and leads to where it can be mended", async (t) => {
  const page = await openPage(t, { viewport: { width: 375, height: 667 } });
  const at = WAREHOUSE.length - 20;
  const typo = `${WAREHOUSE.slice(0, at)}x${WAREHOUSE.slice(at)}`;
  await page.setInputFiles("#file", temporaryFile("typo.txt", typo.replaceAll("\n", "\r\n")));
  await page.locator("#go-to-error").waitFor();
  const caretIsShown = await page.$eval("#excerpt", (excerpt) => {
    const range = new Range();
    range.setStart(excerpt.firstChild, excerpt.textContent.length - 1);
    range.setEndAfter(excerpt.firstChild);
    const [caret, box] = [range.getBoundingClientRect(), excerpt.getBoundingClientRect()];
    return caret.left >= box.left && caret.right <= box.right;
  });
  assert.ok(caretIsShown);
  await page.click("#message");
  await page.keyboard.press("Delete");
  assert.deepEqual(await answers(page), ["10092", "9021"]);
});

test("the keys need no click, and the input and step outlast a reload, Back and an example", async (t) => {
  const page = await openPage(t, { reloads: true });
  await page.fill("#input", MONKEY_MAP);
  await player(page, "Monkey Map");
  for (const key of ["Escape", "End", "ArrowLeft"]) await page.keyboard.press(key);
  await addressed(page, 12);
  for (const leave of [() => page.reload(), () => page.goto("about:blank").then(() => page.goBack())]) {
    await leave();
    assert.equal(await stepNumber(await player(page, "Monkey Map")), 12);
    assert.equal(await page.inputValue("#input"), MONKEY_MAP);
  }
  await page.press("#example", "ArrowDown");
  assert.deepEqual(await answers(page), ["10092", "9021"]);
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.inputValue("#input"), MONKEY_MAP);
});

test("an edited example becomes one more input, and both outlast a reload", async (t) => {
  const page = await openPage(t, { reloads: true });
  await page.fill("#input", MONKEY_MAP);
  await page.press("#example", "ArrowDown");
  await page.click("#input");
  for (const key of ["Control+End", "<", "^"]) await page.keyboard.press(key);
  for (const reloads of [false, true]) {
    if (reloads) await page.reload();
    await player(page, "Your input 2");
    assert.equal(await page.inputValue("#input"), `${WAREHOUSE}<^`);
    await page.press("#example", "ArrowUp");
    assert.equal(await page.inputValue("#input"), MONKEY_MAP);
    for (const text of [`${WAREHOUSE}<^`, WAREHOUSE]) {
      await page.keyboard.press("ArrowDown");
      assert.equal(await page.inputValue("#input"), text);
    }
    assert.match(await page.evaluate(() => location.hash), /^#example=1&/);
    await page.keyboard.press("ArrowUp");
  }
});

test("Enter or Escape on an open list hands the keys back", async (t) => {
  const page = await openPage(t);
  await page.fill("#input", MONKEY_MAP);
  const frame = await player(page, "Monkey Map, part 2");
  for (const key of ["Escape", "End"]) await page.keyboard.press(key);
  let step = 13;
  for (const list of [page.locator("#part"), frame.locator("#speed")]) {
    for (const key of ["Escape", "Enter"]) {
      const choice = await list.inputValue();
      await list.click();
      assert.ok(await list.evaluate((select) => select.matches(":open")));
      await page.keyboard.press(key);
      await page.keyboard.press("ArrowLeft");
      assert.equal(await list.inputValue(), choice, key);
      assert.equal(await stepNumber(frame), --step, key);
    }
  }
});

test("the label names what is under the pointer after the page has scrolled", async (t) => {
  const page = await openPage(t);
  await page.fill("#input", WAREHOUSE);
  const frame = await player(page, "Warehouse Woes");
  const { x, y, width } = await frame.locator("#board").boundingBox();
  const place = [Math.round(x + width / 2), Math.round(y + 100)];
  await page.mouse.move(...place);
  const before = await frame.textContent("#pointed-at");
  await page.mouse.wheel(0, 120);
  await page.waitForFunction(() => scrollY === 120);
  await painted(page);
  const label = await frame.textContent("#pointed-at");
  assert.match(label, /^row /);
  assert.notEqual(label, before);
  await page.mouse.move(0, 0);
  await page.mouse.move(...place);
  assert.equal(await frame.textContent("#pointed-at"), label);
});

test("a file that is too large to store says that a reload will lose it", async (t) => {
  const page = await openPage(t);
  await drop(page, "#input", temporaryFile("small.txt", MONKEY_MAP));
  await player(page, "small.txt");
  assert.equal(await page.textContent("#notice"), "");
  await drop(page, "#input", temporaryFile("large.txt", `${".".repeat(3 << 20)}\n\n4`));
  await page.getByText("a reload will lose it").waitFor();
  await page.check("#flat");
  assert.equal(await page.textContent("#part1"), "1020");
});

test("the address of a random example gives the same example and step in a new tab", async (t) => {
  const page = await openPage(t);
  await page.selectOption("#example", { index: 4 });
  await (await player(page, "Monkey Map, part 2")).click("#forward");
  await addressed(page, 1);
  const tab = await open(t, page.url(), { mayLoad: (request) => request.startsWith(url), reloads: true });
  assert.equal(await stepNumber(await player(tab, "Monkey Map, part 2")), 1);
  assert.equal(await tab.inputValue("#input"), await page.inputValue("#input"));
});

test("a wide warehouse says why it lacks part 1", async (t) => {
  const page = await openPage(t);
  await page.fill("#input", "########\n##@[].##\n########\n\n>");
  assert.match(await page.textContent("#message"), /already wide, so it has no part 1/);
});

async function assertRefusedAsNoCube(page) {
  assert.deepEqual(await answers(page), ["–", "–"]);
  assert.match(await page.textContent("#message"), /^Error: .*tick the box below$/);
  assert.ok((await page.isHidden("#watch")) && (await page.isVisible("#flat")) && !(await page.isChecked("#flat")));
}

test("a damaged cube gets no answer until it is said to be flat", async (t) => {
  const page = await openPage(t);
  for (const damaged of [
    MONKEY_MAP.replace(/^ +/gm, ""),
    FULL_SIZE_CUBE.replace(/.*\n/, ""),
    FULL_SIZE_CUBE.replace(/.\n/, "\n"),
  ]) {
    await copy(t, damaged);
    await page.click("#input");
    for (const key of ["Control+a", "Control+v"]) await page.keyboard.press(key);
    await assertRefusedAsNoCube(page);
    await page.check("#flat");
    assert.deepEqual(await answers(page), [gridjump("solve - --flat --part 1", damaged).trim(), "–"]);
    await player(page, "Monkey Map, part 1");
  }
});

test("the tick for a flat map survives an edit of the path, but lets no other map through", async (t) => {
  await copy(t, FULL_SIZE_CUBE.replace(/.*\n/, "").trimEnd());
  const page = await openPage(t);
  await page.fill("#input", FLAT_MAP);
  await page.check("#flat");
  await page.click("#input");
  for (const key of ["Control+End", "ArrowLeft", "R", "1"]) await page.keyboard.press(key);
  const edited = FLAT_MAP.replace("2R1", "2R1R1");
  assert.deepEqual(await answers(page), [gridjump("solve - --flat --part 1", edited).trim(), "–"]);

  // The selection holds all but the final newline.
  for (const key of ["Control+Shift+Home", "Control+v"]) await page.keyboard.press(key);
  assert.equal(await page.inputValue("#input"), FULL_SIZE_CUBE.replace(/.*\n/, ""));
  await assertRefusedAsNoCube(page);
});

test("a dropped file replaces no input, and is listed once however often it is dropped", async (t) => {
  await copy(t, MONKEY_MAP);
  const page = await openPage(t, { reloads: true });
  await page.click("#input");
  for (const key of ["Control+v", "Backspace", "R", "1"]) await page.keyboard.press(key);
  for (const time of [1, 2]) {
    await drop(page, "#input", temporaryFile("notes.txt", "Buy milk."));
    await page.waitForFunction(() => document.getElementById("example").value === "notes.txt");
    if (time === 2) await page.reload();
    await page.getByText("Error: ").waitFor();
    assert.deepEqual(await ownInputs(page), [`${MONKEY_MAP.trimEnd()}R1`, "Buy milk."]);
  }
});

test("Ctrl+V needs no click, replaces no input, and still pastes into the Step box", async (t) => {
  await copy(t, MONKEY_MAP);
  const page = await openPage(t);
  await page.keyboard.press("Control+v");
  const frame = await player(page, "Monkey Map");
  assert.deepEqual(await answers(page), ["6032", "5031"]);

  await copy(t, "7");
  await frame.click("#step");
  for (const key of ["Control+a", "Control+v", "Enter"]) await page.keyboard.press(key);
  assert.equal(await stepNumber(frame), 7);

  await copy(t, WAREHOUSE);
  await page.keyboard.press("Control+v");
  await player(page, "Warehouse Woes");
  assert.deepEqual(await ownInputs(page), [MONKEY_MAP, WAREHOUSE]);
});

/** Reloads the page, and returns its request for the solver, which waits until it is told to continue. */
async function reloadWithoutSolver(page) {
  const request = new Promise((resolve) => page.route(`${url}dist/module.js`, resolve));
  await page.reload();
  return request;
}

for (const [how, give] of Object.entries({
  chosen: (page) => choose(page, temporaryFile("early.txt", MONKEY_MAP)),
  dropped: (page) => drop(page, "h1", temporaryFile("early.txt", MONKEY_MAP)),
  pasted: (page) => page.keyboard.press("Control+v"),
  "pasted into the box": (page) => page.click("#input").then(() => page.keyboard.press("Control+v")),
})) {
  test(`an input that is ${how} while the solver loads is solved, and replaces no stored input`, async (t) => {
    await copy(t, MONKEY_MAP);
    const page = await openPage(t, { reloads: true });
    await page.fill("#input", WAREHOUSE);
    const heldBack = await reloadWithoutSolver(page);
    await give(page);
    assert.match(await page.textContent("#message"), /^Loading the solver/);
    await heldBack.continue();
    await page.getByText("5031").waitFor();
    assert.deepEqual(await ownInputs(page), [WAREHOUSE, MONKEY_MAP]);
  });
}

test("an example that is picked while the solver loads is solved, and no input is lost", async (t) => {
  const page = await openPage(t, { reloads: true });
  await page.fill("#input", WAREHOUSE);
  const heldBack = await reloadWithoutSolver(page);
  await page.fill("#input", FLAT_MAP);
  await page.selectOption("#example", "Monkey map: the puzzle's example");
  await heldBack.continue();
  await page.getByText("5031").waitFor();
  assert.equal(await page.inputValue("#input"), MONKEY_MAP);
  assert.deepEqual(await ownInputs(page), [WAREHOUSE, FLAT_MAP]);
});

test("two files of one name that are too large for the box are both kept", async (t) => {
  const page = await openPage(t);
  for (const [text, answer] of [
    [WAREHOUSE, "10092"],
    [MONKEY_MAP, "6032"],
  ]) {
    await drop(page, "#input", temporaryFile("input.txt", text + " ".repeat(3 << 20)));
    await page.getByText(answer).waitFor();
  }
  await page.press("#example", "Home");
  assert.deepEqual(await answers(page), ["10092", "9021"]);
});

for (const [how, give] of Object.entries({
  chosen: (page) => choose(page, temporaryFile("cube.txt", FULL_SIZE_CUBE)),
  "pasted into the box": (page) => page.click("#input").then(() => page.keyboard.press("Control+v")),
})) {
  test(`on a phone, the box shows the first tiles of a full-size cube that is ${how}`, async (t) => {
    await copy(t, FULL_SIZE_CUBE.trimEnd());
    const page = await openPage(t, { viewport: { width: 390, height: 844 } });
    await give(page);
    await player(page, "Monkey Map");
    await painted(page);
    // A click puts the caret on the character that is shown there.
    const { width } = await page.locator("#input").boundingBox();
    await page.click("#input", { position: { x: 0.75 * width, y: 16 } });
    const caret = await page.$eval("#input", (box) => box.selectionStart);
    assert.match(FULL_SIZE_CUBE.slice(0, caret), /^ {50}[.#]{5,}$/);
  });
}

test("the page says so if the server sends an error page for the solver or the examples", async (t) => {
  for (const file of ["dist/module.js", "examples.js"]) {
    const page = await open(t, "about:blank", { mayLoad: () => true, reloads: true, mayLog: true });
    await page.route(url + file, (route) => route.fulfill({ contentType: "text/html", body: "<h1>Not found</h1>" }));
    await page.goto(url);
    await page.getByText("could not be loaded").waitFor();
  }
});
