// Monaco, and what the page asks of it.
import * as monaco from "monaco-editor/editor.js";
import "monaco-editor/features/register.all.js";
import "monaco-editor/languages/definitions/typescript/register.js";
import { CODE_URI } from "./compiler.js";
import { element } from "./dom.js";

export type Editor = monaco.editor.IStandaloneCodeEditor;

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

/** The list of errors takes its room from the editor, and would cover the line that is being typed. */
function keepCursorInView(editor: Editor): void {
  let { height } = editor.getLayoutInfo();
  editor.onDidLayoutChange((layout) => {
    const position = editor.getPosition();
    if (position && layout.height < height && editor.hasTextFocus()) editor.revealPosition(position);
    height = layout.height;
  });
}

export function createEditor(parent: HTMLElement): Editor {
  followColorScheme();
  const editor = monaco.editor.create(parent, {
    model: monaco.editor.createModel("", "typescript", CODE_URI),
    ariaLabel: "Code. To leave the editor, press Escape and then Tab.",
    automaticLayout: true,
    fixedOverflowWidgets: true,
    folding: false,
    fontFamily: getComputedStyle(parent).getPropertyValue("--mono"),
    fontSize: 13,
    inlayHints: { padding: true, fontSize: 12, maximumLength: 0 },
    lineHeight: 22,
    lineDecorationsWidth: 18,
    lineNumbersMinChars: 4,
    minimap: { enabled: false },
    overviewRulerLanes: 0,
    padding: { top: 14, bottom: 14 },
    renderLineHighlight: "none",
    scrollbar: { alwaysConsumeMouseWheel: false },
    scrollBeyondLastLine: false,
    stickyScroll: { enabled: false },
    tabSize: 2,
    wordWrap: "on",
    wrappingIndent: "indent",
  });
  keepCursorInView(editor);
  return editor;
}

/** With the same line ends on every system, so that an example is still itself on Windows. */
export function codeIn(editor: Editor): string {
  return editor.getValue({ lineEnding: "\n", preserveBOM: false });
}

/** Starts afresh: Undo must not bring the code of one link under the address of another. */
export function openCode(editor: Editor, code: string): void {
  editor.setValue(code);
  editor.setScrollTop(0);
}

/** A message under its line number, which leads to its place in the code. */
export function linkToPlace(editor: Editor, position: monaco.IPosition, message: string): HTMLElement {
  const button = element(
    "button",
    "problem",
    element("span", "place", `line ${position.lineNumber}`),
    message,
  );
  button.onclick = () => {
    editor.setPosition(position);
    editor.revealPositionInCenterIfOutsideViewport(position);
    editor.getContainerDomNode().scrollIntoView({ block: "nearest" });
    editor.focus();
  };
  return button;
}
