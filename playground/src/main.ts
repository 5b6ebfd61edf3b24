// Connects the toolbar, the editor and the URL. Code runs only when Run is pressed.
import { byId, setStatus, type Tone } from "./dom.js";
import { createEditor, replaceCode, transpile } from "./editor.js";
import { examples } from "./examples.js";
import { codeFrom, fragmentFor } from "./link.js";
import type { Message } from "./messages.js";
import { clearOutput, print } from "./output.js";
import { watchProblems } from "./problems.js";
import { startRun } from "./runner.js";

/** Browsers limit how often a page may change its URL. */
const SAVE_MILLISECONDS = 300;

const menu = byId("examples", HTMLSelectElement);
const stopButton = byId("stop", HTMLButtonElement);
const shareButton = byId("share", HTMLButtonElement);
const notice = byId("notice", HTMLElement);
const status = byId("status", HTMLElement);
const editor = createEditor(byId("editor", HTMLElement), run);

let stopRun: (() => void) | undefined;
let saveTimer: number | undefined;

function endRun(text: string, tone?: Tone): void {
  stopRun?.();
  stopButton.disabled = true;
  setStatus(status, text, tone);
}

function receive(message: Message): void {
  if (message.kind === "done") endRun(`Finished in ${Math.ceil(message.milliseconds)} ms`, "good");
  else if (message.kind === "failed") {
    print({ kind: "error", text: message.text });
    endRun("Failed", "bad");
  } else print(message);
}

function run(): void {
  endRun("Running…");
  clearOutput();
  showNotice("");
  stopButton.disabled = false;
  stopRun = startRun(transpile(editor.getValue()), receive);
}

function showNotice(text: string): void {
  notice.textContent = text;
  notice.hidden = text === "";
}

function saveToUrl(): void {
  clearTimeout(saveTimer);
  history.replaceState(null, "", fragmentFor(editor.getValue()));
}

function loadFromUrl(url: string): void {
  const code = codeFrom(new URL(url).hash);
  endRun("");
  clearOutput();
  replaceCode(editor, code ?? examples[0].code);
  // A save of the previous code may have come between the navigation and its event.
  clearTimeout(saveTimer);
  history.replaceState(null, "", url);
  if (code === undefined) showNotice("This link is damaged, so the first example is shown instead.");
  else showNotice(menu.value ? "" : "This code came from the link. It runs only when you press Run.");
}

const ownCode = Object.assign(new Option("Your code", ""), { hidden: true });
menu.append(ownCode, ...examples.map(({ name, title }) => new Option(title, name)));
menu.onchange = () => {
  // A new history entry, so that Back returns to the code that was there.
  saveToUrl();
  location.hash = `example=${menu.value}`;
};

editor.onDidChangeModelContent(() => {
  const code = editor.getValue();
  menu.value = examples.find((example) => example.code === code)?.name ?? "";
  shareButton.textContent = "Copy link";
  clearTimeout(saveTimer);
  saveTimer = window.setTimeout(saveToUrl, SAVE_MILLISECONDS);
});

byId("run", HTMLButtonElement).onclick = run;
stopButton.onclick = () => endRun("Stopped");
shareButton.onclick = async () => {
  saveToUrl();
  try {
    await navigator.clipboard.writeText(location.href);
    shareButton.textContent = "Copied";
  } catch {
    showNotice("The browser refused to copy. The link is in the address bar.");
  }
};

addEventListener("hashchange", ({ newURL }) => loadFromUrl(newURL));
watchProblems(editor);
loadFromUrl(location.href);
