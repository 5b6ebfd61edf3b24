import { byId } from "./dom.js";

const notice = byId("notice", HTMLElement);

/** Shows a sentence above the editor, or none if it is empty. */
export function showNotice(text: string): void {
  notice.textContent = text;
  notice.hidden = text === "";
}
