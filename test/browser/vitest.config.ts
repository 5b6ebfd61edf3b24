// These tests need Chromium, so they are kept out of `npm test`.
import { defineConfig } from "vitest/config";
import base from "../../vitest.config.js";

export default defineConfig({
  ...base,
  test: { ...base.test, include: ["test/browser/*.test.ts"], exclude: [] },
});
