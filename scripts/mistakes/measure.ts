// npm run mistakes -- [--only PATTERN] [--min PERCENT], after a build.
// Plants one shape mistake at a time in examples/models, and counts how many of those that throw do not compile.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { build, type Plugin } from "esbuild";
import ts from "typescript";
import { isNear } from "./nearness.js";
import { type Mistake, mistakesIn, sourceWith } from "./plant.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const models = path.join(root, "examples/models");
const project = path.join(models, "tsconfig.json");

const built = (entry: string): string => pathToFileURL(path.join(root, "dist", `${entry}.js`)).href;
const { manualSeed } = await import(built("index"));

type Place = readonly [line: number, column: number];

/** What the model's case in test/models throws when the model's text is `source`. */
async function thrownBy(file: string, source: string): Promise<string | undefined> {
  const plugin: Plugin = {
    name: "mistake",
    setup({ onLoad, onResolve }) {
      onLoad({ filter: /\.ts$/ }, (loaded) =>
        loaded.path === file ? { contents: source, loader: "ts" } : undefined,
      );
      onResolve({ filter: /^shapewise/ }, (wanted) => ({
        path: built(wanted.path.split("/")[1] ?? "index"),
        external: true,
      }));
    },
  };
  const entryPoints = [path.join(root, "test/models/cases", path.basename(file))];
  const { outputFiles } = await build({
    entryPoints,
    bundle: true,
    write: false,
    format: "esm",
    target: "node20",
    plugins: [plugin],
  });
  const { default: example } = await import(
    `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
  );
  // Whether an index is out of range may depend on the draws.
  manualSeed(0);
  try {
    example.run(example.build()).loss.backward();
    return undefined;
  } catch (error) {
    return String(error);
  }
}

/** Where each source has errors. One run of the compiler takes them all, beside the models that they may import. */
function compileAll(sources: readonly string[]): Place[][] {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "shapewise-mistakes-"));
  try {
    fs.cpSync(models, folder, { recursive: true });
    sources.forEach((source, index) => fs.writeFileSync(path.join(folder, `${index}.ts`), source));
    fs.writeFileSync(path.join(folder, "package.json"), JSON.stringify({ type: "module" }));
    const settings = { extends: project, compilerOptions: { types: [] }, include: ["*.ts"] };
    fs.writeFileSync(path.join(folder, "tsconfig.json"), JSON.stringify(settings));
    const tsc = path.join(root, "node_modules/typescript-7/bin/tsc");
    const { stdout } = spawnSync(process.execPath, [tsc, "--pretty", "false"], {
      cwd: folder,
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    const errors = sources.map((): Place[] => []);
    for (const line of stdout.split("\n").filter((each) => /^\S/.test(each))) {
      const [, index, row, column] = /^(\d+)\.ts\((\d+),(\d+)\)/.exec(line) ?? [];
      if (index === undefined) throw new Error(`The models must compile as they are: ${line}`);
      errors[Number(index)].push([Number(row), Number(column)]);
    }
    return errors;
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

function describe({ node, text }: Mistake): string {
  const file = node.getSourceFile();
  const { line, character } = file.getLineAndCharacterOfPosition(node.getStart());
  const short = (code: string): string => code.replaceAll(/\s+/g, " ").replace(/^.+(.{50})$/, "…$1");
  return `${path.relative(root, file.fileName)}:${line + 1}:${character + 1}: ${short(node.getText())} → ${short(text)}`;
}

const { values: options } = parseArgs({
  options: { only: { type: "string", default: "" }, min: { type: "string", default: "0" } },
});
const config = ts.parseJsonConfigFileContent(
  ts.readConfigFile(project, ts.sys.readFile).config,
  ts.sys,
  models,
);
const program = ts.createProgram(config.fileNames, config.options);
const files = program
  .getSourceFiles()
  .filter(
    ({ fileName }) =>
      config.fileNames.includes(fileName) && new RegExp(options.only).test(path.basename(fileName)),
  );

let planted = 0;
const failing: { mistake: Mistake; thrown: string }[] = [];
for (const file of files) {
  const unplanted = await thrownBy(file.fileName, file.text);
  if (unplanted) throw new Error(`${file.fileName} must run as it is: ${unplanted}`);
  for (const mistake of mistakesIn(file, program.getTypeChecker())) {
    planted++;
    const thrown = await thrownBy(file.fileName, sourceWith(mistake));
    if (thrown) failing.push({ mistake, thrown });
  }
}

const errors = compileAll(failing.map(({ mistake }) => sourceWith(mistake)));
const outcomes = failing.map(({ mistake, thrown }, index) => {
  const isCaught = errors[index].length > 0;
  const isClose = isNear(sourceWith(mistake), mistake.node.getStart(), errors[index]);
  if (!isCaught) console.log(`${describe(mistake)}\n  compiles, and throws ${thrown}`);
  else if (!isClose) console.log(`${describe(mistake)}\n  is first refused on line ${errors[index][0][0]}`);
  return { kind: mistake.kind, isCaught, isClose };
});

function tally(some: typeof outcomes): {
  throw: number;
  "do not compile": number;
  "there or at the next use": number;
} {
  return {
    throw: some.length,
    "do not compile": some.filter(({ isCaught }) => isCaught).length,
    "there or at the next use": some.filter(({ isClose }) => isClose).length,
  };
}

const kinds = [...new Set(outcomes.map(({ kind }) => kind))];
console.table({
  ...Object.fromEntries(kinds.map((kind) => [kind, tally(outcomes.filter((each) => each.kind === kind))])),
  all: tally(outcomes),
});
const [, caught, close] = Object.values(tally(outcomes)).map((count) => (100 * count) / outcomes.length);
console.log(
  `Of ${planted} mistakes in ${files.length} models, ${outcomes.length} throw. ${caught.toFixed(1)}% of those do not compile, and ${close.toFixed(1)}% are refused there or at the next use.`,
);
if (!(caught >= Number(options.min))) process.exitCode = 1;
