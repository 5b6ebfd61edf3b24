// The keys that the page names under the editor.
import type { Editor } from "./editor.js";

/** Ctrl+Enter runs and Ctrl+Shift+Enter stops, wherever the focus is. ⌘ does as well as Ctrl. */
export function bindRunKeys(run: () => void, stop: () => void): void {
  const listener = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    // The editor would insert a line.
    event.preventDefault();
    event.stopPropagation();
    if (event.shiftKey) stop();
    else if (!event.repeat) run();
  };
  addEventListener("keydown", listener, { capture: true });
}

/** Tab indents, except just after Escape, when it and Shift+Tab move the focus as on the rest of the page. */
export function bindWayOut(editor: Editor): void {
  let isAfterEscape = false;
  const parent = editor.getContainerDomNode();
  const listener = (event: KeyboardEvent): void => {
    if (event.key === "Tab" && isAfterEscape) event.stopPropagation();
    else if (event.key !== "Shift") isAfterEscape = event.key === "Escape";
  };
  parent.addEventListener("keydown", listener, { capture: true });
  parent.addEventListener("pointerdown", () => (isAfterEscape = false), { capture: true });
  parent.addEventListener("focusout", ({ relatedTarget }) => {
    // The editor has stops of its own, such as its search box, and Tab goes on through those.
    if (!(relatedTarget instanceof Node && parent.contains(relatedTarget))) isAfterEscape = false;
  });
}
