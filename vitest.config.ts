import fs from "node:fs";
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

const TESTS_VALUES = /^test\/(autograd|core|data|fft|io|linalg|nn|ops|optim|tensor|testing)\b/;
const USES_THE_PROCESS = /\bvi\.|memoryUsage|setBackend|setThreads/;

/** Loading the library takes longer than most test files do, so those that can share one copy of it do. */
function canShare(file: string): boolean {
  return (
    TESTS_VALUES.test(file) && !USES_THE_PROCESS.test(fs.readFileSync(new URL(file, import.meta.url), "utf8"))
  );
}

const testFiles = fs
  .readdirSync(new URL("test", import.meta.url), { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".test.ts"))
  .map((name) => `test/${name.replaceAll("\\", "/")}`);

export const resolve = {
  alias: [
    { find: /^shapewise$/, replacement: `${source}/index.ts` },
    { find: /^shapewise\/(\w+)$/, replacement: `${source}/$1/index.ts` },
  ],
};

export const globalSetup = ["scripts/build-kernels.mjs", "native/build.mjs"];

// The default leaves a core idle, which is half of a small machine.
export const maxWorkers = Math.min(availableParallelism(), 8);

// Generous, since many tests run a compiler. Speed is measured in bench/.
export const timeouts = { testTimeout: 300_000, hookTimeout: 300_000 };

function project(mode: string, isolate: boolean) {
  const isSlow = mode in SLOW_TESTS;
  return {
    mode,
    resolve,
    test: {
      name: isolate ? "apart" : "together",
      isolate,
      include: isSlow ? [...SLOW_TESTS[mode], ...(REPEATED_TESTS[mode] ?? [])] : ["test/**/*.test.ts"],
      exclude: [
        ...(isSlow ? [] : [...Object.values(SLOW_TESTS).flat(), "test/browser/**"]),
        ...testFiles.filter((file) => canShare(file) === isolate),
      ],
      ...timeouts,
      // Each of these is a process under a sanitizer or an emulator.
      ...(mode === "native" && { maxConcurrency: 2 }),
      typecheck: {
        enabled: isolate && !isSlow,
        include: ["test/**/*.test-d.ts"],
        tsconfig: "test/tsconfig.json",
      },
    },
  };
}

export default defineConfig(({ mode }) => ({
  test: { globalSetup, maxWorkers, projects: [project(mode, true), project(mode, false)] },
}));
