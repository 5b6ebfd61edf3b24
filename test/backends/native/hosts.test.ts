// The built package in a user's project. Each test is a process of its own, which must also exit by itself.
import fs from "node:fs";
import { buildSync } from "esbuild";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { Consumer, manifest, root } from "../../support/consumer.js";

const ADDON = `prebuilds/${process.platform}-${process.arch}.node`;
const isBuilt = fs.existsSync(`${root}/${ADDON}`);

const user = new Consumer().addBuild();
afterAll(() => user.remove());

// The same tests are also run with this set.
delete process.env.SHAPEWISE_BACKEND;

const REPORT = `({ ...sw.backend(), total: sw.ones([300, 300]).matmul(sw.ones([300, 300])).amin().item() })`;
const NATIVE = { name: "native", total: 300 };
const onWasm = (reason: RegExp) => ({ name: "wasm", total: 300, reason: expect.stringMatching(reason) });

let programs = 0;

/** Runs `body`, in which `sw` is the package, and gives what it returns. */
function run(body: string, { project = user, before = "", flags = [] as string[] } = {}) {
  const file = `program-${programs++}.mjs`;
  project.write(
    file,
    `${before}; const sw = await import("shapewise");
    console.log(JSON.stringify(await (async () => { ${body} })()));`,
  );
  return JSON.parse(project.node(...flags, file));
}

function userWith(change: (addon: string) => void) {
  const project = new Consumer().addBuild().addPackages(Object.keys(manifest.dependencies));
  onTestFinished(() => project.remove());
  change(project.path("node_modules/shapewise", ADDON));
  return project;
}

describe("WebAssembly takes over, and backend() says why,", () => {
  it("if there is no addon", () => {
    const project = userWith((addon) => fs.rmSync(addon, { force: true }));
    expect(run(`return ${REPORT}`, { project })).toEqual(
      onWasm(/there is no .*\.node\. Run `npx shapewise build-native`/),
    );
    expect(() => run('sw.setBackend("native")', { project })).toThrow('setBackend: "native" cannot run here');
  });

  it("if the addon will not load", () => {
    const project = userWith((addon) => fs.writeFileSync(addon, "not a library"));
    expect(run(`return ${REPORT}`, { project })).toEqual(onWasm(/^no native kernels: .*\.node/));
  });

  it.runIf(isBuilt).each([
    ["addons are forbidden", { flags: ["--no-addons"] }, /disabled/],
    [
      "it is of another version",
      { before: "process.dlopen = (module) => (module.exports.interface = 0)" },
      /another version/,
    ],
  ])("if %s", (_, options, reason) => {
    expect(run(`return ${REPORT}`, options)).toEqual(onWasm(reason));
  });
});

describe.runIf(isBuilt)("the addon", () => {
  it("loads as ESM and as CommonJS, even both at once, and needs no WebAssembly", () => {
    const body = `const esm = ${REPORT};
      const { createRequire } = await import("node:module");
      return [esm, ((sw) => ${REPORT})(createRequire(import.meta.url)("shapewise"))]`;
    expect(run(body, { before: "WebAssembly.Memory = () => process.exit(1)" })).toEqual([NATIVE, NATIVE]);
  });

  it("is not loaded for tiny tensors", () => {
    const before = "process.dlopen = () => process.exit(1)";
    expect(run("return sw.ones([4, 4]).add(1).matmul(sw.ones([4, 4])).sum().item()", { before })).toBe(128);
  });

  it("is found by a bundle beside the package, and by one elsewhere through SHAPEWISE_ADDON", () => {
    const elsewhere = new Consumer();
    onTestFinished(() => elsewhere.remove());
    const contents = `import * as sw from "shapewise"; console.log(JSON.stringify(${REPORT}))`;
    const stdin = { contents, resolveDir: user.folder };
    const [{ text }] = buildSync({
      stdin,
      bundle: true,
      format: "esm",
      platform: "node",
      write: false,
    }).outputFiles;
    for (const project of [user, elsewhere]) project.write("bundle.mjs", text);
    elsewhere.write("name.cjs", `process.env.SHAPEWISE_ADDON = ${JSON.stringify(`${root}/${ADDON}`)}`);
    expect(JSON.parse(user.node("bundle.mjs"))).toEqual(NATIVE);
    expect(JSON.parse(elsewhere.node("bundle.mjs"))).toEqual(onWasm(/this is a bundle/));
    expect(JSON.parse(elsewhere.node("-r", "./name.cjs", "bundle.mjs"))).toEqual(NATIVE);
  });

  it("works in users' workers, which may end or be stopped while its threads are busy", () => {
    user.write(
      "worker.mjs",
      `import * as sw from "shapewise"; import { parentPort, workerData } from "node:worker_threads";
      sw.setThreads(3);
      parentPort.postMessage(${REPORT});
      while (workerData) ${REPORT};`,
    );
    const body = `const { Worker } = await import("node:worker_threads"), { once } = await import("node:events");
      const reports = [false, true, true].map(async (goesOn) => {
        const worker = new Worker(new URL("worker.mjs", import.meta.url), { workerData: goesOn });
        const [report] = await once(worker, "message");
        await (goesOn ? worker.terminate() : once(worker, "exit"));
        return report;
      });
      return [...(await Promise.all(reports)), ${REPORT}]`;
    expect(run(body)).toEqual(Array(4).fill(NATIVE));
  });

  it.runIf(process.platform === "linux")("starts only the threads that setThreads allows", () => {
    const body = `const { readdirSync } = await import("node:fs");
      const counts = [1, 4, 2].map((count) => (sw.setThreads(count), ${REPORT}, readdirSync("/proc/self/task").length));
      return counts.map((count) => count - counts[0])`;
    expect(run(body)).toEqual([0, 3, 1]);
  });
});

describe.runIf(isBuilt)("with nothing freed, memory", () => {
  const PEAK = "process.resourceUsage().maxRSS / 1000";

  it("stays flat in a synchronous loop, and what is still in use is intact", () => {
    const body = `const input = sw.ones([1e6]), kept = [];
      let sum = input;
      for (let step = 1; step <= 1000; step++) {
        sum = sum.add(input);
        if (step % 200 === 0) kept.push(sum.slice("5:"));
      }
      return [kept.flatMap((view) => [view.amin().item(), view.amax().item()]), typeof gc, ${PEAK}]`;
    const [values, collector, megabytes] = run(body);
    expect(values).toEqual([201, 201, 401, 401, 601, 601, 801, 801, 1001, 1001]);
    expect(collector).toBe("undefined");
    expect(megabytes).toBeLessThan(200);
  });

  it("stays flat when tensors live long and then die, and when they keep growing", () => {
    const body = `for (let step = 0; step < 12; step++) Array.from({ length: 30 }, () => sw.ones([1e6]));
      for (let size = 1e6; size < 25e6; size += 1e6) sw.ones([size]);
      return ${PEAK}`;
    expect(run(body)).toBeLessThan(900);
  });

  it("goes back to the system once the program is idle, as do the threads, even where timers are a page's", () => {
    const before = "const wait = setTimeout; globalThis.setTimeout = () => 1";
    const body = `const { existsSync, readdirSync } = await import("node:fs");
      const threads = () => (existsSync("/proc") ? readdirSync("/proc/self/task").length : 0);
      sw.setThreads(3);
      sw.scope(() => void Array.from({ length: 10 }, () => sw.ones([1e7])));
      const [memory, count] = [process.memoryUsage.rss(), threads()];
      while (sw.memoryUsage().poolBytes > 0) await new Promise((resolve) => wait(resolve, 100));
      return [(memory - process.memoryUsage.rss()) / 1e6, count - threads(), ${REPORT}]`;
    const [megabytes, threadsEnded, report] = run(body, { before });
    expect(report).toEqual(NATIVE);
    // Other systems take pages back in their own time.
    if (process.platform === "linux") expect([megabytes > 350, threadsEnded]).toEqual([true, 2]);
  });
});

it("build-native says when there is no compiler, and leaves the addon that was there", () => {
  const project = userWith(() => {});
  project.write("name.cjs", 'process.env.CC = "no-such-compiler"');
  expect(() =>
    project.node("-r", "./name.cjs", "node_modules/shapewise/dist/cli.js", "build-native"),
  ).toThrow(/shapewise: there is no C compiler \(tried no-such-compiler\)/);
  expect(fs.existsSync(project.path("node_modules/shapewise", ADDON))).toBe(isBuilt);
});
