// Bundles the playground into a folder of static files, from the built package in dist.
import fs from "node:fs";
import path from "node:path";
import { build, type BuildOptions } from "esbuild";
import { ENTRIES, root } from "../scripts/api/project.js";
import type { Example } from "./src/examples.js";

const here = import.meta.dirname;
const dist = path.join(root, "dist");

/** In the order of the menu. The first line of each file is a comment that holds its title. */
const EXAMPLE_NAMES = [
  "shapes",
  "planted-bug",
  "attention",
  "cached-attention",
  "resnet-block",
  "broadcasting",
  "training",
  "gpu",
];

function readExample(name: string): Example {
  const [title, ...lines] = fs.readFileSync(path.join(here, `examples/${name}.ts`), "utf8").split("\n");
  return { name, title: title.replace("// ", ""), code: lines.join("\n") };
}

function readDeclarations(): Record<string, string> {
  if (!fs.existsSync(path.join(dist, "index.d.ts"))) {
    throw new Error("The playground needs the built package with its declarations. Run: npm run build");
  }
  const names = fs.readdirSync(dist).filter((name) => name.endsWith(".d.ts"));
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(dist, name), "utf8")]));
}

export async function buildPlayground(folder: string): Promise<void> {
  const entries = [...ENTRIES.keys()];
  const common: BuildOptions = {
    absWorkingDir: here,
    outdir: folder,
    bundle: true,
    format: "esm",
    target: "es2022",
    // Without this, the paths in tsconfig.json would lead to the source and not to dist.
    tsconfigRaw: {},
    logLevel: "error",
  };
  const define = {
    DECLARATIONS: JSON.stringify(readDeclarations()),
    ENTRY_NAMES: JSON.stringify(entries),
    EXAMPLES: JSON.stringify(EXAMPLE_NAMES.map(readExample)),
  };
  fs.rmSync(folder, { recursive: true, force: true });
  await Promise.all([
    build({
      ...common,
      entryPoints: {
        index: "index.html",
        style: "style.css",
        main: "src/main.ts",
        "language.worker": "src/language.worker.ts",
        "editor.worker": "monaco-editor/editor/editor.worker.js",
      },
      loader: { ".html": "copy", ".ttf": "file" },
      minify: true,
      define,
    }),
    build({ ...common, entryPoints: ["src/boot.ts"], format: "iife" }),
    // Split, so that the worker and the code that it runs share one copy of the library.
    build({
      ...common,
      entryPoints: {
        "run.worker": "src/run.worker.ts",
        ...Object.fromEntries(entries.map((entry) => [`library/${entry}`, entry])),
      },
      chunkNames: "library/[name]-[hash]",
      splitting: true,
    }),
  ]);
}
