// `npm run lint` runs from the repository's root, so that it covers the player and the platform tests too.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "**/.venv/", "bindings/js/dist/", "bindings/js/site/", "perf/out/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/**", "bindings/js/{src,page,test}/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**", "bindings/js/{*.js,test/**}"], languageOptions: { globals: globals.nodeBuiltin } },
];
