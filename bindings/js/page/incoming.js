// Takes the inputs that come from outside the text box: a file that is chosen or dropped, and text that is pasted.
//
// This module imports nothing, so that it runs long before the solver has loaded. Inputs wait here until then.

/** A text box with more than this is too slow to edit. */
const MOST_BYTES_IN_BOX = 2 << 20;

/**
 * The user's own input. Only a file has a title, and a file that is too large for the box has no text.
 * @typedef {{title: string, text: string, flat?: boolean, bytes?: Uint8Array}} OwnInput
 */

/** @typedef {(input: OwnInput | Error) => void} Receiver */

/** Names the function that gets each input, including those that have already come. @type {(to: Receiver) => void} */
export let sendInputsTo;
/** @type {Promise<Receiver>} */
const receiver = new Promise((resolve) => (sendInputsTo = resolve));

/** @param {Promise<OwnInput>} reading */
async function send(reading) {
  const input = await reading.catch((/** @type {Error} */ error) => error);
  (await receiver)(input);
}

/**
 * Takes the files that are dropped on a window, and the text that is pasted there outside a text field.
 * @param {Window} target
 */
export function listenForInputs(target) {
  target.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  target.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    send(readDropped(event.dataTransfer));
  });
  target.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (!text || target.document.activeElement?.matches(":read-write")) return;
    event.preventDefault();
    send(Promise.resolve({ title: "", text }));
  });
}

/** @param {DataTransfer} dropped */
async function readDropped({ files, items }) {
  if (files.length !== 1) throw new Error(`${files.length} files were dropped. Drop one at a time.`);
  if ([...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    throw new Error(`${files[0].name} is a folder. Drop one file from it.`);
  }
  return readFile(files[0]);
}

/**
 * The solver gets the bytes, so that the answers and errors are those of the command.
 * @param {File} file
 * @returns {Promise<OwnInput>}
 */
async function readFile(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const mark = (bytes[0] << 8) | bytes[1];
  if (mark === 0x1f8b) throw new Error(`${file.name} is compressed with gzip. Unpack it first.`);
  const decoder = new TextDecoder({ 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[mark] ?? "utf-8");
  return { title: file.name, text: bytes.length > MOST_BYTES_IN_BOX ? "" : decoder.decode(bytes), bytes };
}

const filePicker = /** @type {HTMLInputElement} */ (document.getElementById("file"));

function sendChosenFile() {
  if (filePicker.files?.[0]) send(readFile(filePicker.files[0]));
  // Without this, choosing the same file again after editing it would not count as a change.
  filePicker.value = "";
}

listenForInputs(window);
filePicker.addEventListener("change", sendChosenFile);
// A browser that ignores `blocking="render"` may have shown the page before this module ran.
sendChosenFile();
