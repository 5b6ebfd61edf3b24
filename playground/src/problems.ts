// Lists the compiler's errors under the editor, as the code changes.
import { byId, element, setStatus } from "./dom.js";
import { type Editor, findProblems, type Problem } from "./editor.js";

const PAUSE_MILLISECONDS = 300;

const list = byId("problems", HTMLElement);
const verdict = byId("verdict", HTMLElement);

function row(editor: Editor, { position, message }: Problem): HTMLElement {
  const button = element("button", "", element("span", "place", `line ${position.lineNumber}`), message);
  button.onclick = () => {
    editor.setPosition(position);
    editor.revealPositionInCenterIfOutsideViewport(position);
    editor.focus();
  };
  return element("li", "", button);
}

export function watchProblems(editor: Editor): void {
  let timer: number | undefined;
  const check = async (): Promise<void> => {
    const started = timer;
    const problems = await findProblems(editor);
    if (started !== timer) return;
    const { length } = problems;
    list.replaceChildren(...problems.map((problem) => row(editor, problem)));
    if (length === 0) setStatus(verdict, "No errors", "good");
    else setStatus(verdict, length === 1 ? "1 error" : `${length} errors`, "bad");
  };
  editor.onDidChangeModelContent(() => {
    setStatus(verdict, "Checking…");
    clearTimeout(timer);
    timer = window.setTimeout(check, PAUSE_MILLISECONDS);
  });
}
