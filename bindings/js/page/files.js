// Takes a file that is dropped or chosen, and reads it.

/** A text box with more than this is too slow to edit. */
const MOST_BYTES_IN_BOX = 2 << 20;

/**
 * The user's own input. Only a file has a title, and one that cannot go into the box has no text.
 * @typedef {{title: string, text: string, flat?: boolean, bytes?: Uint8Array}} OwnInput
 */

/**
 * Calls `onDrop` with a promise of the input whenever files are dropped on a window.
 * @param {Window} target
 * @param {(input: Promise<OwnInput>) => void} onDrop
 */
export function listenForDrops(target, onDrop) {
  target.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  target.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    onDrop(readDropped(event.dataTransfer));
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
export async function readFile(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const mark = (bytes[0] << 8) | bytes[1];
  if (mark === 0x1f8b) throw new Error(`${file.name} is compressed with gzip. Unpack it first.`);
  const decoder = new TextDecoder({ 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[mark] ?? "utf-8");
  return { title: file.name, text: bytes.length > MOST_BYTES_IN_BOX ? "" : decoder.decode(bytes), bytes };
}
