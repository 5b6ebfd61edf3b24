// These tests need browsers, so they are kept out of `npm test`. Each runs in every browser.
import { defineConfig } from "vitest/config";
import { globalSetup, maxWorkers, resolve, timeouts } from "../../vitest.config.js";
import { BROWSER_NAMES } from "./launch.js";

export default defineConfig({
  test: {
    globalSetup: [...globalSetup, "test/browser/playground/build.ts"],
    maxWorkers,
    projects: BROWSER_NAMES.map((name) => ({
      resolve,
      test: {
        name,
        include: ["test/browser/**/*.test.ts"],
        provide: { browser: name },
        ...timeouts,
        expect: { poll: { timeout: 60_000, interval: 100 } },
      },
    })),
  },
});
