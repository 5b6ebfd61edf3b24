import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = fileURLToPath(new URL("src", import.meta.url));

/** Each of these takes minutes, so it is a mode with a command of its own. */
const SLOW_TESTS: Record<string, string[]> = {
  install: ["test/package/install.test.ts"],
  native: [
    "test/backends/native/{agreement,elsewhere,hosts}.test.ts",
    "test/backends/every-operation.test.ts",
  ],
  wasm: ["test/backends/wasm/{agreement,hosts,stress,threads}.test.ts"],
  compilers: [
    "test/types/{chains,cost}.test.ts",
    "test/editor/*.test.ts",
    "test/package/declarations.test.ts",
    "test/cli/check.test.ts",
    "test/conformance/symbolic.test.ts",
    "test/examples/shapes.test.ts",
  ],
  gpu: ["test/webgpu/*.test.ts"],
};

/** What a mode runs again, on another back end or on the older compilers. */
const REPEATED_TESTS: Record<string, string[]> = {
  wasm: [
    "test/{autograd,core,fft,linalg,models,nn,ops,optim}/**/!(*rules).test.ts",
    "test/conformance/values.test.ts",
    "test/examples/generate.test.ts",
  ],
  compilers: ["test/conformance/types.test.ts", "test/types/{algebra,compilers}.test.ts"],
};

export default defineConfig(({ mode }) => ({
  resolve: {
    alias: [
      { find: /^shapewise$/, replacement: `${source}/index.ts` },
      { find: /^shapewise\/(\w+)$/, replacement: `${source}/$1/index.ts` },
    ],
  },
  test: {
    include:
      mode in SLOW_TESTS ? [...SLOW_TESTS[mode], ...(REPEATED_TESTS[mode] ?? [])] : ["test/**/*.test.ts"],
    exclude: mode in SLOW_TESTS ? [] : [...Object.values(SLOW_TESTS).flat(), "test/browser/**"],
    // The default leaves a core idle, which is half of a small machine.
    maxWorkers: Math.min(availableParallelism(), 8),
    globalSetup: ["scripts/build-kernels.mjs", "native/build.mjs"],
    // Generous, since many tests run a compiler. Speed is measured in bench/.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    typecheck: { include: ["test/**/*.test-d.ts"], tsconfig: "test/tsconfig.json" },
  },
}));
