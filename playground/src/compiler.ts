// The page's side of the language worker, set up to check code against the built package's declarations.
import * as monaco from "monaco-editor/editor.js";
import * as typescript from "monaco-editor/languages/features/typescript/register.js";
import type { ShapeWorker } from "./language.worker.js";
import type { Program } from "./messages.js";

/** The text of each declaration file in dist. Filled in by build.ts. */
declare const DECLARATIONS: Record<string, string>;

export const CODE_URI = monaco.Uri.parse("file:///main.ts");

export interface Problem {
  offset: number;
  message: string;
}

let reportLoadFailure: (error: Error) => void;
/** Monaco waits for ever on a worker that did not load, so each request races against this. */
const loadFailure = new Promise<never>((_, reject) => (reportLoadFailure = reject));

function startWorker(label: string): Worker {
  if (label !== "typescript") return new Worker("editor.worker.js", { type: "module" });
  const worker = new Worker("language.worker.js", { type: "module" });
  const fail = (): void =>
    reportLoadFailure(new Error("The compiler could not load. Reload the page; your code will be kept."));
  worker.addEventListener("error", fail);
  worker.addEventListener("message", () => worker.removeEventListener("error", fail), { once: true });
  return worker;
}

export function configureCompiler(): void {
  globalThis.MonacoEnvironment = { getWorker: (_, label) => startWorker(label) };
  typescript.typescriptDefaults.setCompilerOptions({
    strict: true,
    target: typescript.ScriptTarget.ESNext,
    module: typescript.ModuleKind.ESNext,
    moduleResolution: typescript.ModuleResolutionKind.NodeJs,
    moduleDetection: 3, // "force", so that `await` works without an import
    noErrorTruncation: true,
    lib: ["lib.es2023.d.ts", "lib.esnext.disposable.d.ts", "lib.webworker.d.ts"],
  });
  typescript.typescriptDefaults.setExtraLibs(
    Object.entries(DECLARATIONS).map(([name, content]) => ({
      filePath: `file:///node_modules/shapewise/${name}`,
      content,
    })),
  );
}

async function languageWorker(): Promise<ShapeWorker> {
  const workerFor = await typescript.getTypeScriptWorker();
  return (await Promise.race([loadFailure, workerFor(CODE_URI)])) as unknown as ShapeWorker;
}

export async function transpile(code: string): Promise<Program> {
  return (await languageWorker()).transpile(code, new URL("library/", location.href).href);
}

export async function endsUnfinished(code: string): Promise<boolean> {
  return (await languageWorker()).endsUnfinished(code);
}

/** The errors in the code as it is now. Markers would not tell code that is clean from code not yet checked. */
export async function findProblems(): Promise<Problem[]> {
  return (await languageWorker()).findProblems(CODE_URI.toString());
}
