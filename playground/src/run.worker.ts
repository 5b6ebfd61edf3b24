// Runs one module, and reports what it prints.
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { createConsole } from "./console.js";
import { showText } from "./describe.js";
import type { Message, Position, Program } from "./messages.js";

// Chromium keeps 10 frames, which may all be the library's.
Error.stackTraceLimit = 100;

const send = (message: Message): void => postMessage(message);

/** The places in the editor that an error came through, innermost first. Each engine writes `url:line:column`. */
function positionsOf(error: unknown, url: string, sourceMap: string): Position[] {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const map = new TraceMap(sourceMap);
  return [...stack.matchAll(/(blob:\S+):(\d+):(\d+)/g)].flatMap(([, file, line, column]) => {
    if (file !== url) return [];
    const source = originalPositionFor(map, { line: Number(line), column: Number(column) - 1 });
    return source.line === null ? [] : [{ lineNumber: source.line, column: source.column + 1 }];
  });
}

async function runProgram({ script, sourceMap }: Program): Promise<void> {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const fail = (error: unknown): void =>
    send({ kind: "failed", text: showText([error]), position: positionsOf(error, url, sourceMap)[0] });
  const where = (): string[] =>
    positionsOf(new Error(), url, sourceMap).map(({ lineNumber }) => `line ${lineNumber}`);

  Object.assign(console, createConsole(send, where));
  addEventListener("error", (event) => {
    event.preventDefault();
    fail(event.error);
  });
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    fail(event.reason);
  });

  const start = performance.now();
  try {
    await import(url);
    const milliseconds = performance.now() - start;
    // A rejection that nobody awaited is reported in a later task.
    setTimeout(() => send({ kind: "done", milliseconds }), 10);
  } catch (error) {
    fail(error);
  }
}

addEventListener("message", ({ data }: MessageEvent<Program>) => runProgram(data), { once: true });
