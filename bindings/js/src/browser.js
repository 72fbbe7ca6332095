// The entry point, in Node as in browsers.
//
// The WebAssembly module is embedded as text, and is started without `await`. A bundler therefore needs no
// configuration to copy a `.wasm` file, a Worker is ready before its first message arrives, and versions of
// Node that can `require` an ES module can require this one.

import { initSync } from "../dist/gridjump.js";
import base64 from "../dist/module.js";

const text = atob(base64);
const bytes = new Uint8Array(text.length);
for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
initSync({ module: bytes });

export * from "./api.js";
