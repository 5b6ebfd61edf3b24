// Connects the toolbar, the editor and the URL. Code runs only when Run is pressed.
import { type Opened, saveEdit, saveToUrl, watchAddress } from "./address.js";
import { configureCompiler, endsUnfinished, transpile } from "./compiler.js";
import { byId, setStatus, type Tone } from "./dom.js";
import { codeIn, createEditor, linkToPlace, openCode } from "./editor.js";
import { examples } from "./examples.js";
import { bindRunKeys, bindWayOut } from "./keys.js";
import type { Message } from "./messages.js";
import { showNotice } from "./notice.js";
import { clearOutput, print, printNode, revealOutput } from "./output.js";
import { watchProblems } from "./problems.js";
import { startRun } from "./runner.js";

const FROM_LINK = "This code came from the link. It runs only when you press Run.";
const NOTICES = {
  own: "",
  example: "",
  checked: FROM_LINK,
  unchecked: `${FROM_LINK} The link is of an older kind that has no checksum, so see that the code is whole.`,
  unfinished: `This link is damaged, or was made from unfinished code: it stops short. ${FROM_LINK}`,
  damaged: "This link is damaged, or is from a newer playground, so the first example is shown instead.",
};

const menu = byId("examples", HTMLSelectElement);
const runButton = byId("run", HTMLButtonElement);
const stopButton = byId("stop", HTMLButtonElement);
const shareButton = byId("share", HTMLButtonElement);
const status = byId("status", HTMLElement);

configureCompiler();
const editor = createEditor(byId("editor", HTMLElement));

let stopRun: (() => void) | undefined;

function endRun(text: string, tone?: Tone): void {
  stopRun?.();
  // A disabled button would drop the focus.
  if (document.activeElement === stopButton) runButton.focus();
  stopButton.disabled = true;
  setStatus(status, text, tone);
}

function receive(message: Message): void {
  if (message.kind === "done") endRun(`Finished in ${Math.ceil(message.milliseconds)} ms`, "good");
  else if (message.kind === "failed") {
    const { text, position } = message;
    if (position) printNode(linkToPlace(editor, position, text), true);
    else print({ kind: "error", text });
    endRun("Failed", "bad");
  } else print(message);
}

function run(): void {
  endRun("Running…");
  clearOutput();
  showNotice("");
  revealOutput();
  stopButton.disabled = false;
  stopRun = startRun(transpile(codeIn(editor)), receive);
}

function stop(): void {
  if (!stopButton.disabled) endRun("Stopped");
}

async function warnIfUnfinished(code: string): Promise<void> {
  // If the compiler has failed, its own panel says so.
  const isUnfinished = await endsUnfinished(code).catch(() => false);
  if (isUnfinished && codeIn(editor) === code.replaceAll("\r\n", "\n")) showNotice(NOTICES.unfinished);
}

function show(opened: Opened | undefined): void {
  endRun("");
  clearOutput();
  openCode(editor, opened?.code ?? examples[0].code);
  showNotice(NOTICES[opened?.kind ?? "damaged"]);
  if (opened?.kind === "unchecked") void warnIfUnfinished(opened.code);
}

const ownCode = Object.assign(new Option("Your code", ""), { hidden: true });
menu.append(ownCode, ...examples.map(({ name, title }) => new Option(title, name)));
menu.onchange = () => {
  // A new history entry, so that Back returns to the code that was there.
  saveToUrl(codeIn(editor));
  location.hash = `example=${menu.value}`;
};

editor.onDidChangeModelContent(({ isFlush: isOpening }) => {
  const code = codeIn(editor);
  menu.value = examples.find((example) => example.code === code)?.name ?? "";
  shareButton.textContent = "Copy link";
  if (!isOpening) saveEdit(code);
});

runButton.onclick = run;
stopButton.onclick = stop;
shareButton.onclick = async () => {
  saveToUrl(codeIn(editor));
  try {
    await navigator.clipboard.writeText(location.href);
    shareButton.textContent = "Copied";
  } catch {
    showNotice("The browser refused to copy. The link is in the address bar.");
  }
};

bindRunKeys(run, stop);
bindWayOut(editor);
watchProblems(editor);
watchAddress(show);
