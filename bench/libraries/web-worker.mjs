// The little of the web's Worker that jax-js needs for its threads, on Node's.
import { resolveObjectURL } from "node:buffer";
import { Worker } from "node:worker_threads";

const PRELUDE = `const { parentPort } = require("node:worker_threads");
  globalThis.self = globalThis;
  globalThis.postMessage = (data) => parentPort.postMessage(data);
  parentPort.on("message", (data) => self.onmessage({ data }));`;

class WebWorker {
  #started;
  #worker;

  constructor(url) {
    this.#started = resolveObjectURL(url)
      .text()
      .then((source) => {
        this.#worker = new Worker(PRELUDE + source, { eval: true });
        this.#worker.on("message", (data) => this.onmessage({ data }));
      });
  }

  postMessage(data) {
    if (this.#worker) this.#worker.postMessage(data);
    else void this.#started.then(() => this.#worker.postMessage(data));
  }
}

export function provideWebWorkers(threads) {
  globalThis.Worker = WebWorker;
  Object.defineProperty(globalThis, "navigator", { value: { hardwareConcurrency: threads } });
}
