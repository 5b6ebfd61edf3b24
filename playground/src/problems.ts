// Lists the compiler's errors under the editor, as the code changes.
import { findProblems, type Problem } from "./compiler.js";
import { byId, element, setStatus } from "./dom.js";
import { type Editor, linkToPlace } from "./editor.js";

const PAUSE_MILLISECONDS = 300;

const list = byId("problems", HTMLElement);
const verdict = byId("verdict", HTMLElement);

function showProblems(editor: Editor, problems: readonly Problem[]): void {
  const rows = problems.map(({ offset, message }) => {
    const position = editor.getModel()?.getPositionAt(offset) ?? { lineNumber: 1, column: 1 };
    return element("li", "", linkToPlace(editor, position, message));
  });
  list.replaceChildren(...rows);
  if (rows.length === 0) setStatus(verdict, "No errors", "good");
  else setStatus(verdict, rows.length === 1 ? "1 error" : `${rows.length} errors`, "bad");
}

function showFailure({ message }: Error): void {
  // Monaco adds the stack to the message of an error that was thrown in its worker.
  list.replaceChildren(element("li", "problem", message.split("\n")[0]));
  setStatus(verdict, "Failed", "bad");
}

export function watchProblems(editor: Editor): void {
  let timer: number | undefined;
  const check = (): void => {
    const started = timer;
    findProblems().then(
      (problems) => started === timer && showProblems(editor, problems),
      (error) => started === timer && showFailure(error),
    );
  };
  editor.onDidChangeModelContent(() => {
    setStatus(verdict, "Checking…");
    clearTimeout(timer);
    timer = window.setTimeout(check, PAUSE_MILLISECONDS);
  });
}
