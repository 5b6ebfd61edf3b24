// A program for the tests to bundle and run on other hosts. It checks the kernels, and reports how they ran.
import { ones, scope, setThreads } from "../../../src/index.js";
import { getEngine } from "../../../src/backends/wasm/engine.js";
import { tasksDoneByWorkers } from "../../../src/backends/wasm/thread-pool.js";
import { BASIC, checkOnWasm } from "../properties/index.js";

export { ones, scope, setThreads };

const SIDE = 300;

function multiply(): void {
  const total = scope(() =>
    ones([SIDE, SIDE])
      .matmul(ones([SIDE, SIDE]))
      .amin()
      .item(),
  );
  if (total !== SIDE) throw new Error(`A product of ones gave ${total}`);
}

/** Computes until workers have helped. They start in their own time, and in a page only once it yields. */
export async function warmUp(attempts = 3000): Promise<void> {
  for (let attempt = 0; attempt < attempts && tasksDoneByWorkers() === 0; attempt++) {
    multiply();
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

export async function probe({ expectsWorkers = true, cases = 10 } = {}) {
  setThreads(3);
  await warmUp(expectsWorkers ? undefined : 10);
  const engine = getEngine();
  for (const name of engine ? Object.keys(BASIC) : []) {
    checkOnWasm(name, cases, 5000);
    checkOnWasm(name, Math.floor(cases / 50), 600_000);
  }
  return {
    hasWasm: engine !== undefined,
    isShared: engine?.isShared === true,
    isFused: engine?.modules.length === 2,
    workersHelped: tasksDoneByWorkers() > 0,
  };
}
