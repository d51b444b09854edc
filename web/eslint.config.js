import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["editor/keyon_editor*"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["keyon-worklet.js", "editor/worklet.js", "editor/microphone-worklet.js"], languageOptions: { globals: globals.audioWorklet } },
  { files: ["bench.js", "test.js", "test-editor*.js", "test-site.js"], languageOptions: { globals: globals.node } },
];
