// Compiles snippets against the source, to read what a user would: diagnostics and hover text.
import path from "node:path";
import ts from "typescript";

const root = path.resolve(import.meta.dirname, "../..");
const snippetPath = path.join(root, "test/snippet.ts");

const { options } = ts.parseJsonConfigFileContent(
  ts.readConfigFile(path.join(root, "tsconfig.json"), (file) => ts.sys.readFile(file)).config,
  ts.sys,
  root,
);
options.noErrorTruncation = true;

const host = ts.createCompilerHost(options);
const parsed = new Map<string, ts.SourceFile | undefined>();

function programOf(source: string) {
  return ts.createProgram([snippetPath], options, {
    ...host,
    getSourceFile(file, language) {
      if (file === snippetPath) return ts.createSourceFile(file, source, language, true);
      if (!parsed.has(file)) parsed.set(file, host.getSourceFile(file, language));
      return parsed.get(file);
    },
  });
}

export interface Diagnostic {
  /** Counted from 1. */
  line: number;
  /** The underlined text. */
  at: string;
  message: string;
}

/** The errors in a module, and the hover type of each variable in it by name. */
export function compile(source: string) {
  const program = programOf(source);
  const file = program.getSourceFile(snippetPath)!;
  const checker = program.getTypeChecker();
  const errors: Diagnostic[] = [
    ...program.getSyntacticDiagnostics(file),
    ...program.getSemanticDiagnostics(file),
  ].map(({ start = 0, length = 0, messageText }) => ({
    line: file.getLineAndCharacterOfPosition(start).line + 1,
    at: source.slice(start, start + length),
    message: ts.flattenDiagnosticMessageText(messageText, "\n"),
  }));
  const types: Record<string, string> = {};
  const visit = (node: ts.Node) => {
    if (ts.isVariableDeclaration(node) && ts.isIdentifier(node.name)) {
      types[node.name.text] = checker.typeToString(
        checker.getTypeAtLocation(node.name),
        undefined,
        ts.TypeFormatFlags.NoTruncation,
      );
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return { errors, types };
}

/** The rule's own message in a diagnostic, such as `matmul: inner sizes differ …`. */
export function ruleMessage(diagnostic: string) {
  return /(?:parameter|'this') of type '`?"(.*?)"`?(?: \| undefined)?'\.$/m
    .exec(diagnostic)?.[1]
    ?.replaceAll('\\"', '"');
}

/** The line that gives generated expressions their names. */
export const IMPORTS =
  'import * as sw from "shapewise"; import * as linalg from "shapewise/linalg"; import * as fft from "shapewise/fft";';
