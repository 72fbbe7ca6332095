// The entry point, in Node as in browsers.
//
// The WebAssembly module is embedded as text, and is started without `await`. So a bundler has no file to
// lose and needs no setting, a Worker misses no early message, and `require` works where Node allows it.

import { initSync } from "../dist/gridjump.js";
import base64 from "../dist/module.js";

const text = atob(base64);
const bytes = new Uint8Array(text.length);
for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
initSync({ module: bytes });

export * from "./api.js";
