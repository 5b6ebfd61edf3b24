// Monaco's TypeScript worker, with shapes as its inlay hints, and with plainer errors and documentation.
import {
  initialize,
  ts as bundled,
  TypeScriptWorker,
} from "monaco-editor/languages/features/typescript/ts.worker.js";
import type { CompletionEntryDetails, Diagnostic, Node, QuickInfo, SourceFile } from "typescript";
import type { Problem } from "./compiler.js";
import type { Program } from "./messages.js";
import { ruleMessageIn, withExamplesAsText } from "./wording.js";

/** Filled in by build.ts. */
declare const ENTRY_NAMES: readonly string[];

const ts = bundled.typescript;

/** The names that are declared without a type, and the calls that end a line and are given no name. */
function wantsHint(node: Node, file: SourceFile): boolean {
  const { parent } = node;
  if (ts.isVariableDeclaration(parent)) return ts.isIdentifier(node) && parent.name === node && !parent.type;
  if (ts.isBindingElement(parent)) return ts.isIdentifier(node) && parent.name === node;
  return (
    ts.isCallExpression(node) && /^[;,]?\r?$/m.exec(file.text.slice(node.end, node.end + 3))?.index === 0
  );
}

/** `Tensor<[2, 3], "int64">` gives `[2, 3] int64`. The default dtype goes without saying. */
function shapeLabel(type: string): string | undefined {
  const [, shape, dtype] = /^Tensor<(\[[^|]*\]), "?(\w+)"?>$/.exec(type) ?? [];
  return shape && `${shape.replaceAll(/Dim<"(\w+)">/g, "$1")}${dtype === "float32" ? "" : ` ${dtype}`}`;
}

const textOf = ({ messageText }: Diagnostic): string => ts.flattenDiagnosticMessageText(messageText, "\n");

class ShapeWorker extends TypeScriptWorker {
  override async getSemanticDiagnostics(fileName: string): Promise<Diagnostic[]> {
    return (await super.getSemanticDiagnostics(fileName)).map((diagnostic) => {
      const messageText = ruleMessageIn(textOf(diagnostic));
      return messageText ? { ...diagnostic, messageText, relatedInformation: [] } : diagnostic;
    });
  }

  override async getQuickInfoAtPosition(fileName: string, position: number): Promise<QuickInfo | undefined> {
    const info = await super.getQuickInfoAtPosition(fileName, position);
    return info && withExamplesAsText(info);
  }

  override async getCompletionEntryDetails(
    fileName: string,
    position: number,
    entry: string,
  ): Promise<CompletionEntryDetails | undefined> {
    const details = await super.getCompletionEntryDetails(fileName, position, entry);
    return details && withExamplesAsText(details);
  }

  override async provideInlayHints(fileName: string, start: number, end: number): Promise<unknown[]> {
    const program = this.getLanguageService().getProgram();
    const file = program?.getSourceFile(fileName);
    if (!program || !file) return [];
    const checker = program.getTypeChecker();
    const hints: unknown[] = [];
    const visit = (node: Node): void => {
      if (node.end < start || node.pos > end) return;
      if (wantsHint(node, file)) {
        const type = checker.getTypeAtLocation(node);
        const text = shapeLabel(checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation));
        const position = /[;,]/.test(file.text[node.end]) && !ts.isIdentifier(node) ? node.end + 1 : node.end;
        if (text) hints.push({ text, position, kind: "Type", paddingLeft: true });
      }
      ts.forEachChild(node, visit);
    };
    ts.forEachChild(file, visit);
    return hints;
  }

  async findProblems(fileName: string): Promise<Problem[]> {
    const errors = await Promise.all([
      this.getSyntacticDiagnostics(fileName),
      this.getSemanticDiagnostics(fileName),
    ]);
    return errors
      .flat()
      .map((error) => ({ offset: error.start ?? 0, message: textOf(error) }))
      .sort((first, second) => first.offset - second.offset);
  }

  /** Whether the code stops inside a statement, a block or a string, as most code does that is cut short. */
  async endsUnfinished(code: string): Promise<boolean> {
    const { diagnostics = [] } = ts.transpileModule(code, { reportDiagnostics: true });
    return diagnostics.some(({ start = 0, length = 0 }) => start + length >= code.trimEnd().length);
  }

  /** The code as a module for a worker. Workers have no import maps, so each entry is named by its URL. */
  async transpile(code: string, library: string): Promise<Program> {
    const compilerOptions = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ESNext, sourceMap: true };
    const { outputText, sourceMapText = "" } = ts.transpileModule(code, { compilerOptions });
    const script = ts.preProcessFile(outputText).importedFiles.reduceRight((text, { fileName, pos }) => {
      if (!ENTRY_NAMES.includes(fileName))
        throw new Error(`The playground can import only shapewise and its subpaths; got "${fileName}"`);
      return text.slice(0, pos) + text.slice(pos).replace(fileName, () => `${library}${fileName}.js`);
    }, outputText);
    return { script, sourceMap: sourceMapText };
  }
}

export type { ShapeWorker };

self.onmessage = () => initialize((context, settings) => new ShapeWorker(context, settings));
