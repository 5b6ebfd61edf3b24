// Makes one program of many fences, so that the library's types are checked once.
import path from "node:path";
import ts from "typescript";
import { ENTRIES, projectOptions, root } from "../../scripts/api/project.js";
import type { Fence } from "./fences.js";

/** Hides each directive from the compiler, at the same length, so that the error behind it can be read. */
export const EXPECT_ERROR = "@is-expect-error";

export function descendants(node: ts.Node, found: ts.Node[] = []) {
  ts.forEachChild(node, (child) => {
    found.push(child);
    descendants(child, found);
  });
  return found;
}

/** For each export of each entry, the statement that imports it. The layer `Flatten` wins over the rule. */
function importsByName(program: ts.Program) {
  const checker = program.getTypeChecker();
  const imports = new Map<string, string>();
  for (const [entry, file] of ENTRIES) {
    const module = checker.getSymbolAtLocation(program.getSourceFile(file)!);
    for (const symbol of module ? checker.getExportsOfModule(module) : []) {
      const { name } = symbol;
      const { flags } = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      if (!imports.has(name) || flags & ts.SymbolFlags.Value)
        imports.set(name, `import { ${name} } from "${entry}";`);
    }
  }
  return imports;
}

function declaredNames(node: ts.Node): string[] {
  if (ts.isIdentifier(node)) return [node.text];
  if (ts.isVariableStatement(node)) return node.declarationList.declarations.flatMap(declaredNames);
  if (ts.isObjectBindingPattern(node) || ts.isArrayBindingPattern(node)) {
    return [...node.elements].flatMap(declaredNames);
  }
  return "name" in node && node.name ? declaredNames(node.name as ts.Node) : [];
}

/** The fence as a module. Imports share its first line, so that no line moves. */
function moduleText({ code }: Fence, imports: Map<string, string>) {
  const { statements } = ts.createSourceFile("fence.ts", code, ts.ScriptTarget.Latest);
  const declared = new Set(statements.flatMap(declaredNames));
  const words = statements.some(ts.isImportDeclaration) ? [] : [...new Set(code.match(/\w+/g))];
  const added = words.filter((word) => !declared.has(word)).map((word) => imports.get(word) ?? "");
  return `${added.join("")} export {}; ${code.replaceAll("@ts-expect-error", EXPECT_ERROR)}`;
}

export function compileFences(fences: readonly Fence[]) {
  const options = { ...projectOptions(), noErrorTruncation: true, verbatimModuleSyntax: false };
  const host = ts.createCompilerHost(options, true);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  const parsed = new Map<string, ts.SourceFile | undefined>();
  const parse = host.getSourceFile.bind(host);
  host.getSourceFile = (file, language) => {
    if (!parsed.has(file)) parsed.set(file, parse(file, language));
    return parsed.get(file);
  };

  const imports = importsByName(ts.createProgram([...ENTRIES.values()], options, host));
  const files = fences.map((fence, index) => {
    const name = path.join(root, `test/docs/fence-${index}.mts`).replaceAll(path.sep, "/");
    const language = {
      languageVersion: ts.ScriptTarget.Latest,
      impliedNodeFormat: ts.ModuleKind.ESNext,
    } as const;
    const file = ts.createSourceFile(name, moduleText(fence, imports), language, true);
    parsed.set(name, file);
    return file;
  });
  const program = ts.createProgram(
    files.map(({ fileName }) => fileName),
    options,
    host,
  );
  return { program, files };
}
