// Loads a user's project with their own TypeScript.
import { existsSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import type TypeScript from "typescript";

export type Compiler = typeof TypeScript;

/** TypeScript 7 has no API for reading types, and its makers publish version 6 under the second name. */
const COMPILER_PACKAGES = ["typescript", "@typescript/typescript6"];
const OLDEST_VERSION = 5.9;

/** The given file, the one in the given folder, or the nearest at or above the working folder. */
export function findConfig(given: string | undefined): string {
  if (given !== undefined) {
    const isFolder = statSync(given, { throwIfNoEntry: false })?.isDirectory();
    const file = isFolder ? path.join(given, "tsconfig.json") : given;
    if (!existsSync(file))
      throw new Error(`there is no ${file}. Name a tsconfig.json, or its folder, with -p`);
    return path.resolve(file);
  }
  for (let folder = process.cwd(); ; folder = path.dirname(folder)) {
    if (existsSync(path.join(folder, "tsconfig.json"))) return path.join(folder, "tsconfig.json");
    if (folder === path.dirname(folder))
      throw new Error(
        "there is no tsconfig.json here or above. Name one with -p, or make one with `npx tsc --init`",
      );
  }
}

export function loadCompiler(config: string): Compiler {
  const load = createRequire(config);
  const installed = COMPILER_PACKAGES.filter((name) =>
    load.resolve.paths(name)?.some((folder) => existsSync(path.join(folder, name))),
  ).map((name): Compiler => load(name));
  const compiler = installed.find((each) => "createProgram" in each);
  if (installed.length === 0)
    throw new Error("the project has no TypeScript. Run `npm install -D typescript@6`");
  if (compiler === undefined) {
    throw new Error(
      `TypeScript ${installed[0].version} has no API for reading types. Run \`npm install -D ${COMPILER_PACKAGES[1]}\`, which goes beside it`,
    );
  }
  if (Number(compiler.versionMajorMinor) < OLDEST_VERSION)
    throw new Error(`TypeScript ${compiler.version} is too old for shapewise, which needs ${OLDEST_VERSION}`);
  return compiler;
}

function refuseErrors(ts: Compiler, diagnostics: readonly TypeScript.Diagnostic[], advice: string): void {
  if (diagnostics.length === 0) return;
  const host = {
    getCurrentDirectory: () => process.cwd(),
    getCanonicalFileName: String,
    getNewLine: () => "\n",
  };
  throw new Error(`${advice}\n${ts.formatDiagnostics(diagnostics.slice(0, 5), host).trimEnd()}`);
}

function readConfig(ts: Compiler, config: string): TypeScript.ParsedCommandLine {
  const advice = `${path.relative("", config)} cannot be used. Mend this first:`;
  const parsed = ts.getParsedCommandLineOfConfigFile(config, undefined, {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic: (diagnostic) => refuseErrors(ts, [diagnostic], advice),
  });
  if (parsed === undefined) throw new Error(advice);
  refuseErrors(ts, ts.getConfigFileParsingDiagnostics(parsed), advice);
  return parsed;
}

/** The files that the user wrote. */
export function ownFiles(program: TypeScript.Program): TypeScript.SourceFile[] {
  return program
    .getSourceFiles()
    .filter((file) => !file.isDeclarationFile && !program.isSourceFileFromExternalLibrary(file));
}

/** Without this every tensor would be `any`, and none would be found. */
function checkImports(ts: Compiler, program: TypeScript.Program): void {
  const checker = program.getTypeChecker();
  const broken = ownFiles(program).find((file) =>
    file.statements
      .filter(ts.isImportDeclaration)
      .some(
        ({ moduleSpecifier, importClause }) =>
          importClause &&
          /^.shapewise\b(?!-)/.test(moduleSpecifier.getText(file)) &&
          !checker.getSymbolAtLocation(moduleSpecifier),
      ),
  );
  if (broken === undefined) return;
  throw new Error(
    `${path.relative("", broken.fileName)} imports shapewise, but TypeScript cannot find its types. Install it, and set moduleResolution to nodenext or bundler`,
  );
}

/** The program of a configuration; or, if that only refers to others, as Vite's does, each of theirs. */
export function* programsOf(
  ts: Compiler,
  config: string,
  seen = new Set<string>(),
): Generator<TypeScript.Program> {
  if (seen.has(config)) return;
  seen.add(config);
  const { fileNames, options, projectReferences = [] } = readConfig(ts, config);
  if (fileNames.length === 0) {
    for (const reference of projectReferences)
      yield* programsOf(ts, ts.resolveProjectReferencePath(reference), seen);
    return;
  }
  const host = ts.createCompilerHost(options);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeInfo;
  const program = ts.createProgram({ rootNames: fileNames, options, host });
  refuseErrors(ts, program.getSyntacticDiagnostics(), "the project has syntax errors. Mend these first:");
  checkImports(ts, program);
  yield program;
}
