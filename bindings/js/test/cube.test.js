// The cube, measured by the transforms that the browser applies to its faces.

import assert from "node:assert/strict";
import { test } from "node:test";

import { drag, openPlayer, painted, writePlayer } from "./browser.js";
import { gridjump, read } from "./command.js";

const MONKEY_MAP = read("inputs/examples/monkey-map.txt");
const STEPS = { right: [0, 1], down: [1, 0], left: [0, -1], up: [-1, 0] };

/**
 * Where tiles lie in space, in faces from the middle of the cube, with z towards the viewer. Each place is
 * `[row, column, down, right]`: a tile as the answer counts it, and an offset in tiles from its middle.
 */
async function inSpace(page, places) {
  await painted(page);
  return page.evaluate((places) => {
    const { width, net } = JSON.parse(document.getElementById("recording").text);
    const cube = document.getElementById("cube");
    const matrix = (element) => new DOMMatrix(getComputedStyle(element).transform);
    return places.map(([row, column, down = 0, right = 0]) => {
      const offsets = net.corners.map((corner) => [
        column - 1 - (corner % width),
        row - 1 - Math.floor(corner / width),
      ]);
      const face = offsets.findIndex((offset) => offset.every((tiles) => tiles >= 0 && tiles < net.side));
      const size = cube.children[face].offsetWidth;
      const [x, y] = [right, down].map(
        (shift, axis) => ((offsets[face][axis] + 0.5 + shift) / net.side - 0.5) * size,
      );
      const transform = matrix(cube).multiply(matrix(cube.children[face]));
      const point = transform.transformPoint({ x, y });
      const isInSight = transform.m33 > 0.5 && transform.m43 > 0;
      return { x: point.x / size, y: point.y / size, z: point.z / size, isInSight };
    });
  }, places);
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

test("all 64 nets fold so that each crossing of a trace leaves and arrives at one point", async (t) => {
  // One tab serves for all, as opening a tab takes longer than checking a net.
  const page = await openPlayer(t, MONKEY_MAP, "--part 2", { viewport: { width: 720, height: 560 } });
  for (let net = 0; net < 64; net++) {
    await t.test(`net ${net}`, async () => {
      const input = gridjump(`gen monkey-map --net ${net} --side 4 --walls 0 --moves 200`);
      const pattern = /edge (\w) from \((\d+), (\d+)\) (\w+) to \((\d+), (\d+)\) (\w+)/g;
      const crossings = [...gridjump("trace - --part 2", input).matchAll(pattern)];
      assert.equal(new Set(crossings.map(([, letter]) => letter)).size, 7);
      const places = crossings.flatMap(([, , row, column, heading, toRow, toColumn, facing]) => [
        [row, column, ...STEPS[heading].map((unit) => unit / 2)],
        [toRow, toColumn, ...STEPS[facing].map((unit) => -unit / 2)],
      ]);
      await page.goto(writePlayer(input, `--part 2 --step ${net}`));
      const points = await inSpace(page, places);
      for (let at = 0; at < points.length; at += 2) assert.ok(distance(points[at], points[at + 1]) < 0.001);

      // Folded the wrong way, the edges would meet too, but the walker would be inside the cube.
      const [walker] = await inSpace(page, [
        [await page.textContent("#row"), await page.textContent("#column")],
      ]);
      assert.ok(walker.isInSight, JSON.stringify(walker));
    });
  }
});

test("the cube turns to the walker at every step", async (t) => {
  const page = await openPlayer(t, MONKEY_MAP, "--part 2");
  for (let step = 1; step <= 13; step++) {
    await page.keyboard.press("ArrowRight");
    const [walker] = await inSpace(page, [
      [await page.textContent("#row"), await page.textContent("#column")],
    ]);
    assert.ok(walker.isInSight, `step ${step}`);
  }
});

test("the button opens the cube into the net, and folds it again", async (t) => {
  const page = await openPlayer(t, MONKEY_MAP, "--part 2 --step 5", { reducedMotion: "no-preference" });
  const tiles = [
    [1, 9],
    [5, 1],
    [8, 8],
    [6, 12],
    [12, 9],
    [12, 16],
  ];
  const foldTo = async (value) => {
    await page.click("#fold");
    await page.waitForFunction((value) => document.getElementById("folded").value === value, value);
    return inSpace(page, tiles);
  };
  const flat = await foldTo("0");
  const scale = (flat[5].x - flat[1].x) / 15;
  assert.ok(scale > 0);
  tiles.forEach(([row, column], at) => {
    const expected = { x: flat[0].x + (column - 9) * scale, y: flat[0].y + (row - 1) * scale, z: 0 };
    assert.ok(distance(flat[at], expected) < 0.001, `row ${row}, column ${column}`);
  });
  assert.equal((await foldTo("100")).filter(({ isInSight }) => isInSight).length, 2);
});

test("at a crossing, made or blocked, both faces show", async (t) => {
  const input = gridjump("gen monkey-map --side 8 --moves 60 --max-count 8 --walls 0.2");
  const lines = gridjump("trace - --part 2", input).split("\n").filter((line) => line.includes("edge"));
  assert.ok(lines.some((line) => line.includes("beyond")) && lines.some((line) => line.includes("crossed")));
  const page = await openPlayer(t, input, "--part 2");
  for (const line of lines) {
    await page.keyboard.press("c");
    assert.equal(await page.textContent("#event"), line);
    const places = [/-> \((\d+), (\d+)/, line.includes("beyond") ? /wall at \((\d+), (\d+)/ : /from \((\d+), (\d+)/];
    const tiles = await inSpace(page, places.map((pattern) => pattern.exec(line).slice(1)));
    assert.ok(tiles.every(({ isInSight }) => isInSight), line);
  }
});

test("at the edge of a full-size cube, the cross is whole", async (t) => {
  const input = read("inputs/generated/monkey-map-000001.txt");
  const step = gridjump("trace - --part 2", input).split("\n").findIndex((line) => line.includes("beyond edge")) + 1;
  const page = await openPlayer(t, input, `--part 2 --step ${step}`);
  await painted(page);
  const counts = await page.$$eval("#cube canvas", (canvases) => {
    const colour = parseInt(`${getComputedStyle(document.body).getPropertyValue("--blocked").slice(1)}ff`, 16);
    const counts = { inside: 0, onBorder: 0 };
    for (const canvas of canvases) {
      const size = canvas.width;
      const pixels = new DataView(canvas.getContext("2d").getImageData(0, 0, size, size).data.buffer);
      for (let at = 0; at < size * size; at++) {
        const isOnBorder = [at % size, Math.floor(at / size)].some((place) => place === 0 || place === size - 1);
        if (pixels.getUint32(4 * at) === colour) counts[isOnBorder ? "onBorder" : "inside"]++;
      }
    }
    return counts;
  });
  assert.ok(counts.inside > 10 && counts.onBorder === 0, JSON.stringify(counts));
});

test("a drag or the keys turn the cube, and it stays turned only if it does not follow", async (t) => {
  const page = await openPlayer(t, MONKEY_MAP, "--part 2 --step 1");
  const tile = async () => (await inSpace(page, [[1, 11]]))[0];
  const before = await tile();
  await drag(page, "#scene", 60);
  assert.ok((await tile()).x > before.x + 0.1);

  // Step 2 is a turn, so the walker stays on its tile.
  await page.keyboard.press("ArrowRight");
  assert.ok(distance(await tile(), before) < 0.001);

  await page.uncheck("#follow");
  await page.keyboard.press("Shift+ArrowDown");
  const turned = await tile();
  assert.ok(turned.y > before.y + 0.1);
  await page.keyboard.press("End");
  assert.ok(distance(await tile(), turned) < 0.001);
});

test("on an unfolded full-size cube, the walker, the cross and the letters are large enough to see", async (t) => {
  const input = read("inputs/generated/monkey-map-000001.txt");
  const step = gridjump("trace - --part 2", input).split("\n").findIndex((line) => line.includes("stopped")) + 1;
  const page = await openPlayer(t, input, `--part 2 --step ${step}`);
  await page.click("#fold");
  await painted(page);
  // The browser's own picture of the view is measured, as a canvas may be shrunk on its way to the screen.
  const picture = [...(await page.locator("#scene").screenshot())];
  const pixelCounts = await page.evaluate(async (picture) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(picture)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    const count = (name) => {
      const colour = getComputedStyle(document.body).getPropertyValue(`--${name}`);
      const channels = colour.match(/\w\w/g).map((digits) => parseInt(digits, 16));
      const isNear = (at) => channels.every((value, channel) => Math.abs(data[at + channel] - value) < 30);
      return data.filter((_, at) => at % 4 === 0 && isNear(at)).length;
    };
    return { walker: count("here"), cross: count("blocked"), letters: count("edge-E") };
  }, picture);
  const { walker, cross, letters } = pixelCounts;
  assert.ok(walker > 20 && cross > 20 && letters > 100, JSON.stringify(pixelCounts));
});

test("however far the net is folded and dragged, some face can be read", async (t) => {
  const page = await openPlayer(t, MONKEY_MAP, "--part 2 --step 7");
  const bestCosine = async () => {
    await painted(page);
    return page.$eval("#cube", (cube) => {
      const matrix = (element) => new DOMMatrix(getComputedStyle(element).transform);
      const faces = [...cube.children].map((face) => matrix(cube).multiply(matrix(face)));
      return Math.max(...faces.map(({ m31, m32, m33 }) => m33 / Math.hypot(m31, m32, m33)));
    });
  };
  const slider = await page.locator("#folded").boundingBox();
  for (const percent of [2, 100, 50, 25]) {
    // The middle of the slider's thumb stops 8 pixels short of each end.
    await page.mouse.click(slider.x + 8 + ((slider.width - 16) * percent) / 100, slider.y + slider.height / 2);
    assert.ok(Math.abs((await page.inputValue("#folded")) - percent) < 1);
    for (const pixels of [0, 180, 180, -270, -270]) {
      await drag(page, "#scene", pixels);
      assert.ok((await bestCosine()) > 0.49, `${percent}% folded, after a drag of ${pixels} pixels`);
    }
  }
});
