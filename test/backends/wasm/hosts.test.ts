// Each test is a process of its own, which must also exit by itself.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { SLOTS } from "../../../src/backends/wasm/worker.js";
import { bundleProbe } from "./bundle.js";

const folder = mkdtempSync(join(tmpdir(), "shapewise-hosts-"));
beforeAll(() => bundleProbe(folder));
afterAll(() => rmSync(folder, { recursive: true }));

let programs = 0;

/** Runs `body`, in which `library` is the probe, and gives what it returns. */
async function run(
  body: string,
  { before = "", bundle = "esbuild.mjs", flags = [] as string[], kilobytes = 0 } = {},
) {
  const file = join(folder, `program-${programs++}.mjs`);
  const source = `import threads from "node:worker_threads";
    ${before};
    const imported = await import("./${bundle}");
    const library = imported.default ?? imported;
    const { ones, scope, setThreads, probe, warmUp } = library;
    const messageOf = (action) => { try { action(); } catch (error) { return error.message; } };
    console.log(JSON.stringify(await (async () => { ${body} })()));`;
  writeFileSync(file, source);
  const limiting = kilobytes ? ["sh", "-c", `ulimit -v ${kilobytes} && exec "$@"`, "sh"] : [];
  const [program, ...values] = [...limiting, process.execPath, ...flags, file];
  const { stdout } = await promisify(execFile)(program, values, { timeout: 200_000 });
  return JSON.parse(stdout);
}

/** Runs `prelude` in each worker before the library's own code. */
function inEachWorker(prelude: string): string {
  return `threads.Worker = class extends threads.Worker {
    constructor(source, options) { super(${JSON.stringify(`${prelude};`)} + source, options); }
  }`;
}

const ALONE = "return probe({ expectsWorkers: false })";

describe("threads", () => {
  it.each(["esbuild.mjs", "esbuild.cjs", "vite.mjs"])("work after bundling, as %s", async (bundle) => {
    expect(await run("return probe()", { bundle })).toMatchObject({ hasWasm: true, workersHelped: true });
  });

  it("work inside a user's own worker", async () => {
    const inner = `import("./esbuild.mjs").then(({ probe }) => probe())
      .then((report) => require("node:worker_threads").parentPort.postMessage(report))`;
    writeFileSync(join(folder, "inner.cjs"), inner);
    const body = `const worker = new threads.Worker(new URL("inner.cjs", import.meta.url));
      return new Promise((resolve) => worker.once("message", resolve))`;
    expect(await run(body)).toMatchObject({ workersHelped: true });
  });

  it("are not started by setThreads(1), nor by a little work", async () => {
    const before = "let started = 0; process.on('worker', () => started++)";
    const body = `setThreads(2); ones([200, 200]).matmul(ones([200, 200]));
      setThreads(1); await warmUp(10);
      const whileOff = started;
      setThreads(2); await warmUp();
      return [whileOff, started]`;
    expect(await run(body, { before })).toEqual([0, 1]);
  });

  it.each([
    ["the host refuses them", "threads.Worker = function () { throw new Error('refused'); }"],
    ["they crash as they start", inEachWorker("throw new Error('crashed')")],
    ["Node has no getBuiltinModule", "delete process.getBuiltinModule"],
  ])("are done without if %s", async (_, before) => {
    expect(await run(ALONE, { before })).toMatchObject({ hasWasm: true, workersHelped: false });
  });

  const onClaim = (fate: string) =>
    inEachWorker(`const sub = Atomics.sub;
      Atomics.sub = (control, slot, by) => {
        const left = sub(control, slot, by);
        if (slot === ${SLOTS.unclaimed} && left > 0) {
          require("node:fs").writeFileSync(${JSON.stringify(join(folder, "struck-"))} + process.pid, "");
          ${fate}
        }
        return left;
      }`);
  const DEATH = onClaim("process.exit()");
  const TRAP = onClaim("control[" + SLOTS.failed + "] = 1");
  const STRUCK = `const { existsSync } = await import("node:fs");
    const struck = () => existsSync(${JSON.stringify(join(folder, "struck-"))} + process.pid);
    setThreads(2);`;

  it.concurrent.each([
    ["dies", DEATH],
    ["reports a failure", TRAP],
  ])("finish the work of one that %s in the middle of a task", async (_, before) => {
    const body = `${STRUCK}
      const sums = new Set();
      for (let step = 0; !struck(); step++) {
        scope(() => sums.add(ones([2e6]).mul(step % 7).add(1).sum().item() / (step % 7 + 1)));
      }
      return [...sums]`;
    expect(await run(body, { before })).toEqual([2e6]);
  });

  it.concurrent("fail clearly if one dies during an in-place operation, and go on", async () => {
    const body = `setThreads(1); const target = ones([2e6]); ${STRUCK}
      let message;
      while (message === undefined) message = messageOf(() => target.add_(1));
      return [message, ones([2e6]).sum().item()]`;
    expect(await run(body, { before: DEATH })).toEqual([
      expect.stringMatching(/^A worker thread was lost/),
      2e6,
    ]);
  });
});

describe("the kernels", () => {
  it("use fused multiply-add where the engine has it", async () => {
    const flags = Number.parseInt(process.versions.node) < 22 ? ["--experimental-wasm-relaxed-simd"] : [];
    expect(await run("return probe({ cases: 100 })", { flags })).toMatchObject({ isFused: true });
  });

  it("run without shared memory", async () => {
    const report = await run("return probe({ expectsWorkers: false, cases: 100 })", {
      before: "delete globalThis.SharedArrayBuffer",
    });
    expect(report).toMatchObject({ hasWasm: true, isShared: false, workersHelped: false });
  });

  it.each([
    ["is missing", "delete globalThis.WebAssembly"],
    ["is forbidden", "WebAssembly.Module = function () { throw new WebAssembly.CompileError('forbidden'); }"],
  ])("give way to plain loops if WebAssembly %s", async (_, before) => {
    expect(await run(ALONE, { before })).toMatchObject({ hasWasm: false });
  });

  it("go through in chunks if the memory cannot grow", async () => {
    const before = `const { grow } = WebAssembly.Memory.prototype;
      WebAssembly.Memory.prototype.grow = function (pages) {
        if (this.buffer.byteLength + pages * 65536 > 50e6) throw new RangeError("no more");
        return grow.call(this, pages);
      }`;
    const body =
      "const small = ones([1000]); return [ones([4000, 4000]).add(2).sum(1).amin().item(), small.sum().item()]";
    expect(await run(body, { before })).toEqual([12000, 1000]);
  });
});

describe("memory", () => {
  const PEAK = "process.resourceUsage().maxRSS / 1000";

  it("stays flat in a synchronous loop that frees nothing", async () => {
    const body = `const input = ones([1e6]);
      let sum = input;
      for (let step = 0; step < 1000; step++) sum = sum.add(input);
      return [sum.amin().item(), ${PEAK}]`;
    const [value, megabytes] = await run(body);
    expect(value).toBe(1001);
    expect(megabytes).toBeLessThan(400);
  });
});

it.runIf(process.platform === "linux").each([4_000_000, 12_000_000, 13_000_000])(
  "computes within %i KB of address space, with only the workers that fit",
  async (kilobytes) => {
    const body = `setThreads(8);
      await warmUp(20);
      return ones([600, 600]).matmul(ones([600, 600])).amin().item();`;
    expect(await run(body, { kilobytes })).toBe(600);
  },
);
