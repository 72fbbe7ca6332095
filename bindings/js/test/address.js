// A page's new address reaches the browser a moment after the page has set it, and a test can reload faster.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

/** Waits until the address names `step`, and a moment longer. */
export async function addressed(page, step) {
  const names = (hash) => hash.endsWith(`step=${step}`);
  const hash = () => page.evaluate(() => location.hash);
  for (let tries = 0; tries < 200 && !names(await hash()); tries++) await setTimeout(50);
  assert.ok(names(await hash()), await hash());
  await setTimeout(200);
}
