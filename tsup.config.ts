import { defineConfig } from "tsup";

export default defineConfig({
  entry: {
    index: "src/index.ts",
    nn: "src/nn/index.ts",
    optim: "src/optim/index.ts",
    linalg: "src/linalg/index.ts",
    fft: "src/fft/index.ts",
    io: "src/io/index.ts",
    data: "src/data/index.ts",
    testing: "src/testing/index.ts",
    webgpu: "src/webgpu/index.ts",
    cli: "src/cli/main.ts",
  },
  format: ["esm", "cjs"],
  target: "es2022",
  // Without splitting, each CommonJS entry would get a Tensor class of its own.
  splitting: true,
  minifyWhitespace: true,
  minifySyntax: true,
  // Only local variables are shortened. Functions and classes keep their names, for readable stack traces.
  minify: "terser",
  terserOptions: {
    module: false,
    toplevel: false,
    compress: false,
    keep_fnames: true,
    keep_classnames: true,
    format: { preserve_annotations: true },
  },
  dts: {
    // `npm run typecheck` checks the source, in a fraction of the time.
    compilerOptions: { ignoreDeprecations: "6.0", noCheck: true },
    banner: [
      // For `[Symbol.dispose]`. The directive counts only at the top of a file, and bundling moves the source's own.
      '/// <reference lib="esnext.disposable" />',
      // Lets users' declarations name `Tensor` when they import only a subpath.
      'import type {} from "shapewise";',
    ].join("\n"),
  },
  clean: true,
});
