// The entry point in Node. It loads without `await`, so that `require` can load it too where Node allows.

import { readFileSync } from "node:fs";

import { initSync } from "../dist/gridjump.js";

initSync({ module: readFileSync(new URL("../dist/gridjump_bg.wasm", import.meta.url)) });

export * from "./api.js";
