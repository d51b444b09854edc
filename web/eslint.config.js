import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["keyon-worklet.js"], languageOptions: { globals: globals.audioWorklet } },
  { files: ["test.js"], languageOptions: { globals: globals.node } },
];
