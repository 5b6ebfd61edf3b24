// These tests need Chromium, so they are kept out of `npm test`.
import { defineConfig } from "vitest/config";
import configure from "../../vitest.config.js";

const base = configure({ mode: "test", command: "serve" });

export default defineConfig({
  ...base,
  test: { ...base.test, include: ["test/browser/*.test.ts"], exclude: [] },
});
