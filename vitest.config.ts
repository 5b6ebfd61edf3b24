import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = fileURLToPath(new URL("src", import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^shapewise$/, replacement: `${source}/index.ts` },
      { find: /^shapewise\/(\w+)$/, replacement: `${source}/$1/index.ts` },
    ],
  },
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/browser/**"],
    globalSetup: ["scripts/build-kernels.mjs"],
    // Generous, since many tests run a compiler. Speed is measured in bench/.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    typecheck: { include: ["test/**/*.test-d.ts"], tsconfig: "test/tsconfig.json" },
  },
});
