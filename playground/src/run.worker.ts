// Runs one module, and reports what it prints.
import { describe, showText } from "./describe.js";
import type { Message, Printed } from "./messages.js";

/** A loop that printed without end would otherwise keep the page too busy to see Stop. */
const MOST_CALLS = 500;

const send = (message: Message): void => postMessage(message);
const fail = (error: unknown): void => send({ kind: "failed", text: showText([error]) });

let calls = 0;

function print(entries: () => Printed[]): void {
  if (++calls <= MOST_CALLS) entries().forEach(send);
  if (calls === MOST_CALLS + 1)
    send({ kind: "note", text: `Only the first ${MOST_CALLS} outputs are shown.` });
}

for (const level of ["log", "info", "debug", "table"] as const) {
  console[level] = (...values: unknown[]) => print(() => describe(values));
}
for (const level of ["warn", "error"] as const) {
  console[level] = (...values: unknown[]) => print(() => [{ kind: "error", text: showText(values) }]);
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  fail(event.reason);
});

addEventListener(
  "message",
  async ({ data: code }: MessageEvent<string>) => {
    const start = performance.now();
    try {
      await import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
      const milliseconds = performance.now() - start;
      // A rejection that nobody awaited is reported in a later task.
      setTimeout(() => send({ kind: "done", milliseconds }), 10);
    } catch (error) {
      fail(error);
    }
  },
  { once: true },
);
