// Monaco, set up to check code against the built package's declarations.
import * as monaco from "monaco-editor/editor.js";
import "monaco-editor/features/register.all.js";
import "monaco-editor/languages/definitions/typescript/register.js";
import * as typescript from "monaco-editor/languages/features/typescript/register.js";
import type { ShapeWorker } from "./language.worker.js";

/** The text of each declaration file in dist. Filled in by build.ts. */
declare const DECLARATIONS: Record<string, string>;

export type Editor = monaco.editor.IStandaloneCodeEditor;

export interface Problem {
  position: monaco.IPosition;
  message: string;
}

const uri = monaco.Uri.parse("file:///main.ts");

function configureLanguage(): void {
  globalThis.MonacoEnvironment = {
    getWorker: (_, label) =>
      new Worker(label === "typescript" ? "language.worker.js" : "editor.worker.js", { type: "module" }),
  };
  typescript.typescriptDefaults.setCompilerOptions({
    strict: true,
    target: typescript.ScriptTarget.ESNext,
    module: typescript.ModuleKind.ESNext,
    moduleResolution: typescript.ModuleResolutionKind.NodeJs,
    moduleDetection: 3, // "force", so that `await` works without an import
    lib: ["lib.es2023.d.ts", "lib.esnext.disposable.d.ts", "lib.webworker.d.ts"],
  });
  typescript.typescriptDefaults.setExtraLibs(
    Object.entries(DECLARATIONS).map(([name, content]) => ({
      filePath: `file:///node_modules/shapewise/${name}`,
      content,
    })),
  );
}

function followColorScheme(): void {
  const define = (base: "vs" | "vs-dark", background: string, hint: string): void =>
    monaco.editor.defineTheme(`shapewise-${base}`, {
      base,
      inherit: true,
      rules: [{ token: "comment", foreground: base === "vs" ? "626b7d" : "98a1b3" }],
      colors: {
        "editor.background": background,
        "editorLineNumber.foreground": "#8a93a5",
        ...Object.fromEntries(
          [1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, "#7b8496"]),
        ),
        "editorInlayHint.typeForeground": hint,
        "editorInlayHint.typeBackground": `${hint}1c`,
      },
    });
  define("vs", "#ffffff", "#2f5fd0");
  define("vs-dark", "#16181d", "#86a9ff");
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = (): void => monaco.editor.setTheme(dark.matches ? "shapewise-vs-dark" : "shapewise-vs");
  dark.addEventListener("change", apply);
  apply();
}

export function createEditor(parent: HTMLElement, run: () => void): Editor {
  configureLanguage();
  followColorScheme();
  const editor = monaco.editor.create(parent, {
    model: monaco.editor.createModel("", "typescript", uri),
    automaticLayout: true,
    fixedOverflowWidgets: true,
    folding: false,
    fontFamily: getComputedStyle(parent).getPropertyValue("--mono"),
    fontSize: 13,
    inlayHints: { padding: true, fontSize: 12, maximumLength: 0 },
    lineHeight: 22,
    lineDecorationsWidth: 18,
    minimap: { enabled: false },
    overviewRulerLanes: 0,
    padding: { top: 14, bottom: 14 },
    renderLineHighlight: "none",
    scrollBeyondLastLine: false,
    stickyScroll: { enabled: false },
    tabSize: 2,
    wordWrap: "on",
    wrappingIndent: "indent",
  });
  editor.addCommand(monaco.KeyMod.CtrlCmd | monaco.KeyCode.Enter, run);
  return editor;
}

/** Unlike `setValue`, this can be undone. */
export function replaceCode(editor: Editor, text: string): void {
  const range = editor.getModel()?.getFullModelRange();
  if (!range) return;
  editor.pushUndoStop();
  editor.executeEdits("playground", [{ range, text }], [new monaco.Selection(1, 1, 1, 1)]);
  editor.pushUndoStop();
  editor.setScrollTop(0);
}

async function languageWorker(): Promise<typescript.TypeScriptWorker & Pick<ShapeWorker, "transpile">> {
  const workerFor = await typescript.getTypeScriptWorker();
  return (await workerFor(uri)) as typescript.TypeScriptWorker & Pick<ShapeWorker, "transpile">;
}

export async function transpile(code: string): Promise<string> {
  return (await languageWorker()).transpile(code, new URL("library/", location.href).href);
}

/** A shape rule speaks through the type of a parameter. This leaves out the compiler's words around it. */
function essence(message: string): string {
  return /(?:parameter|'this') of type '"(\w+: .*?)"(?: \| undefined)?'\.$/m.exec(message)?.[1] ?? message;
}

/** The errors in the code as it is now. Markers would not tell code that is clean from code not yet checked. */
export async function findProblems(editor: Editor): Promise<Problem[]> {
  const worker = await languageWorker();
  const errors = [
    ...(await worker.getSyntacticDiagnostics(uri.toString())),
    ...(await worker.getSemanticDiagnostics(uri.toString())),
  ];
  return errors.map(({ start = 0, messageText }) => ({
    position: editor.getModel()?.getPositionAt(start) ?? { lineNumber: 1, column: 1 },
    message: essence(typeof messageText === "string" ? messageText : messageText.messageText),
  }));
}
