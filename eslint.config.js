import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "public/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["static/**", "src/**"], languageOptions: { globals: globals.browser } },
  // Tests run in Node and hand functions to the page.
  { files: ["tests/**", "bench/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
