// Serves the static page from `site`, under a subfolder as a static host might.

import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { after } from "node:test";

import sirv from "sirv";

import { GRIDJUMP_CHECKOUT } from "./command.js";

const server = createServer(sirv(join(GRIDJUMP_CHECKOUT, "bindings/js"), { dev: true })).listen(0, "127.0.0.1");
await once(server, "listening");
after(() => server.close());

export const url = `http://127.0.0.1:${server.address().port}/site/`;
