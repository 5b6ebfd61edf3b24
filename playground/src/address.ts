// Keeps the code in the current entry of the tab's history, through reloads and Back.
import { examples } from "./examples.js";
import { fragmentFor, type Linked, readFragment } from "./link.js";

/** Browsers limit how often a page may change its URL. */
const PAUSE_MILLISECONDS = 300;

export type Opened = Linked | { code: string; kind: "own" };

let timer: number | undefined;

/** An entry that the visitor has edited has a draft in the tab's storage, which is ahead of the URL. */
const draftKey = (): string | undefined => history.state?.draft;

/** Storage may be full or forbidden. The URL then holds all but the last moment's typing. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

export function saveToUrl(code: string): void {
  clearTimeout(timer);
  history.replaceState(history.state, "", fragmentFor(code, examples));
}

export function saveEdit(code: string): void {
  const draft = draftKey() ?? `draft ${Math.random()}`;
  if (draftKey() === undefined) history.replaceState({ draft }, "");
  withStorage((storage) => {
    // First, so that a write that fails leaves no stale draft.
    storage.removeItem(draft);
    storage.setItem(draft, code);
  });
  clearTimeout(timer);
  timer = window.setTimeout(() => saveToUrl(code), PAUSE_MILLISECONDS);
}

function openEntry(): Opened | undefined {
  // A save that is still waiting belongs to the entry that was left.
  clearTimeout(timer);
  const linked = readFragment(location.hash, examples);
  const draft = draftKey();
  if (draft === undefined) return linked;
  const code = withStorage((storage) => storage.getItem(draft)) ?? linked?.code;
  if (code === undefined) return undefined;
  saveToUrl(code);
  return { code, kind: "own" };
}

/** Calls `show` now and whenever the tab moves to another entry, with `undefined` for a damaged link. */
export function watchAddress(show: (opened: Opened | undefined) => void): void {
  addEventListener("popstate", () => show(openEntry()));
  show(openEntry());
}
