// Keeps the user's inputs in the tab's storage, each under its own key, so that an input that is
// too large to store does not stop the others from being stored.

/** @import { OwnInput } from "./incoming.js" */

const key = (/** @type {number} */ index) => `gridjump-input-${index}`;

/** @returns {OwnInput[]} */
export function storedInputs() {
  const inputs = [];
  try {
    for (let json; (json = sessionStorage.getItem(key(inputs.length))); ) inputs.push(JSON.parse(json));
  } catch {
    // The browser allows no storage.
  }
  return inputs;
}

/**
 * Stores an input, and says whether it will survive a reload. A file that is too large for the box will not.
 * @param {number} index
 * @param {OwnInput} input
 */
export function storeInput(index, { title, text, flat, bytes }) {
  try {
    // If the new input does not fit, the old one must not come back in its place.
    sessionStorage.setItem(key(index), JSON.stringify({ title: "", text: "" }));
    sessionStorage.setItem(key(index), JSON.stringify({ title, text, flat }));
    return text !== "" || !bytes?.length;
  } catch {
    return false;
  }
}
