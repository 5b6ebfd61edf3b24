// These tests need browsers, so they are kept out of `npm test`. Each runs in every browser.
import { defineConfig } from "vitest/config";
import configure from "../../vitest.config.js";
import { BROWSER_NAMES } from "./launch.js";

const { resolve, test } = configure({ mode: "test", command: "serve" });

export default defineConfig({
  test: {
    globalSetup: [...test.globalSetup, "test/browser/playground/build.ts"],
    maxWorkers: test.maxWorkers,
    projects: BROWSER_NAMES.map((name) => ({
      resolve,
      test: {
        name,
        include: ["test/browser/**/*.test.ts"],
        provide: { browser: name },
        testTimeout: test.testTimeout,
        hookTimeout: test.hookTimeout,
        expect: { poll: { timeout: 60_000, interval: 100 } },
      },
    })),
  },
});
