// Gives each run a fresh worker, which ends with the run.
import type { Message, Program } from "./messages.js";

// A worker made from a blob inherits the page's content security policy, whatever serves the page.
const script = `import ${JSON.stringify(new URL("run.worker.js", location.href))};`;
const workerUrl = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

/** Gives a function that stops the run, after which `receive` is not called again. */
export function startRun(program: Promise<Program>, receive: (message: Message) => void): () => void {
  const worker = new Worker(workerUrl, { type: "module" });
  let isStopped = false;
  const deliver = (message: Message): void => {
    if (!isStopped) receive(message);
  };
  worker.onmessage = ({ data }) => deliver(data);
  worker.onerror = (event) => {
    event.preventDefault();
    deliver({
      kind: "failed",
      text: event.message || "The library could not load. Reload the page; your code will be kept.",
    });
  };
  program.then(
    (compiled) => worker.postMessage(compiled),
    (error) => deliver({ kind: "failed", text: String(error) }),
  );
  return () => {
    isStopped = true;
    worker.terminate();
  };
}
