// Monaco's TypeScript worker, with inlay hints that show shapes and nothing else.
import {
  initialize,
  ts as bundled,
  TypeScriptWorker,
} from "monaco-editor/languages/features/typescript/ts.worker.js";
import type { Node, SourceFile } from "typescript";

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

class ShapeWorker extends TypeScriptWorker {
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

  /** The code as a module for a worker. Workers have no import maps, so each entry is named by its URL. */
  async transpile(code: string, library: string): Promise<string> {
    const compilerOptions = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ESNext };
    const { outputText } = ts.transpileModule(code, { compilerOptions });
    return ts.preProcessFile(outputText).importedFiles.reduceRight((text, { fileName, pos }) => {
      if (!ENTRY_NAMES.includes(fileName))
        throw new Error(`The playground can import only shapewise and its subpaths; got "${fileName}"`);
      return text.slice(0, pos) + text.slice(pos).replace(fileName, () => `${library}${fileName}.js`);
    }, outputText);
  }
}

export type { ShapeWorker };

self.onmessage = () => initialize((context, settings) => new ShapeWorker(context, settings));
