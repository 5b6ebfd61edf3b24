import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = fileURLToPath(new URL("src", import.meta.url));

// These need a registry and take minutes, so each is a mode with a command of its own.
const SLOW_TESTS: Record<string, string> = {
  install: "test/package/install.test.ts",
  native: "test/backends/native/elsewhere.test.ts",
  gpu: "test/webgpu/*.test.ts",
};

export default defineConfig(({ mode }) => ({
  resolve: {
    alias: [
      { find: /^shapewise$/, replacement: `${source}/index.ts` },
      { find: /^shapewise\/(\w+)$/, replacement: `${source}/$1/index.ts` },
    ],
  },
  test: {
    include: [SLOW_TESTS[mode] ?? "test/**/*.test.ts"],
    exclude: mode in SLOW_TESTS ? [] : [...Object.values(SLOW_TESTS), "test/browser/**"],
    // The default leaves a core idle, which is half of a small machine.
    maxWorkers: Math.min(availableParallelism(), 8),
    globalSetup: ["scripts/build-kernels.mjs", "native/build.mjs"],
    // Generous, since many tests run a compiler. Speed is measured in bench/.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    typecheck: { include: ["test/**/*.test-d.ts"], tsconfig: "test/tsconfig.json" },
  },
}));
