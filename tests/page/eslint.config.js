import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      // The type check finds unknown names, and knows the browser's own.
      "no-undef": "off",
      "eqeqeq": "error",
      "prefer-const": "error",
      "no-eval": "error",
      "max-len": ["error", 120],

      // Text from a log must stay text.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
];
