import eslint from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "generated", "test-results", "eslint.config.js"] },
  eslint.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // The compiler finds these, and knows which globals each file has.
      "no-undef": "off",
      // Text from a user or a file must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
);
