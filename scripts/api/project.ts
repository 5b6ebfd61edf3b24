// The package's entries and compiler options, for the tools that read its source.
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";

export const root = path.resolve(import.meta.dirname, "../..");

const manifest = JSON.parse(fs.readFileSync(path.join(root, "package.json"), "utf8"));

/** The source file of each entry, by the name under which it is imported. */
export const ENTRIES: ReadonlyMap<string, string> = new Map(
  Object.keys(manifest.exports)
    .filter((subpath) => !subpath.endsWith(".json"))
    .map((subpath) => [path.posix.join(manifest.name, subpath), path.join(root, "src", subpath, "index.ts")]),
);

export function projectOptions(): ts.CompilerOptions {
  const { config } = ts.readConfigFile(path.join(root, "tsconfig.json"), (file) => ts.sys.readFile(file));
  return ts.parseJsonConfigFileContent(config, ts.sys, root).options;
}
