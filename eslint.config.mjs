import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/*bundle.js"] },
  js.configs.recommended,
  { files: ["logreg_ui/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**", "*.mjs"], languageOptions: { globals: globals.node } },
];
