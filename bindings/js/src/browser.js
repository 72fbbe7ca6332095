// The entry point in browsers. It fetches the WebAssembly module, which lies beside its glue code.

import init from "../dist/gridjump.js";

await init();

export * from "./api.js";
