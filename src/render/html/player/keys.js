// Decides who gets a key. The static page in `bindings/js` uses this file too.
//
// A control that has the focus keeps its own keys, and Enter or Escape hands them back to the run.

/** @type {[controls: string, keys: RegExp][]} */
const OWN_KEYS = [
  ["textarea", /^(?!Escape$)/],
  ["[type=number], select", /^(?!Enter$|Escape$)/],
  ["[type=range], pre", /^(Arrow|Home$|End$)/],
  ["button, summary, [type=file]", /^( |Enter)$/],
  ["[type=checkbox]", /^ $/],
];

/** @param {string} controls Takes the focus from the control that has it, if it is one of these. */
export function releaseFocus(controls = "*") {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused !== document.body && focused.matches(controls)) focused.blur();
}

/** @param {(event: KeyboardEvent) => boolean} onKey Gets the run's keys, and says whether it used each. */
export function listenForKeys(onKey) {
  let usesPointer = false;
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    usesPointer = false;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof Element && OWN_KEYS.some(([controls, keys]) => target.matches(controls) && keys.test(key))) {
      return;
    }
    if (key === "Enter" || key === "Escape") releaseFocus();
    else if (!onKey(event)) return;
    event.preventDefault();
  });
  // The key that closes an open drop-down list causes no `keydown` event, but only a `keyup`.
  addEventListener("keyup", ({ key }) => (key === "Enter" || key === "Escape") && releaseFocus("select"));

  // Someone who has just used a control with the pointer expects the next key to go to the run.
  addEventListener("pointerdown", () => (usesPointer = true));
  for (const [type, controls] of [
    ["click", "button, summary, pre, input:not([type=number])"],
    ["change", "select, [type=range]"],
  ]) {
    addEventListener(type, () => usesPointer && releaseFocus(controls));
  }
}
