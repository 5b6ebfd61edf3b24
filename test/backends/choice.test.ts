import { execFileSync } from "node:child_process";
import { backend, memoryUsage, ones, setBackend } from "shapewise";
import { afterEach, expect, it } from "vitest";
import { chainOf } from "../../src/backends/dispatch.js";
import { root } from "../support/consumer.js";
import { referenceKernels } from "./chains.js";

const fastest = backend().name;
afterEach(() => setBackend(fastest));

it("setBackend chooses where work runs, and tensors carry over", () => {
  setBackend("js");
  expect(backend()).toEqual({ name: "js", reason: 'setBackend chose "js"' });
  const sums = ones([500]).add(1);
  expect(memoryUsage().arenaUsedBytes).toBe(0);
  setBackend("wasm");
  const doubled = sums.mul(2);
  expect(memoryUsage().arenaUsedBytes).toBeGreaterThan(0);
  setBackend("js");
  expect(doubled.sum().item()).toBe(2000);
});

it("an unknown name is refused, and changes nothing", () => {
  expect(() => setBackend("cuda")).toThrow('setBackend: a back end is "native", "wasm" or "js"; got "cuda"');
  expect(backend().name).toBe(fastest);
});

function statusWith(name, ...flags) {
  const program = 'import("./dist/index.js").then((sw) => console.log(JSON.stringify(sw.backend())))';
  const env = { ...process.env, SHAPEWISE_BACKEND: name };
  return JSON.parse(
    String(execFileSync(process.execPath, [...flags, "-e", program], { cwd: root, env, stdio: "pipe" })),
  );
}

it("SHAPEWISE_BACKEND sets the limit, and a back end that cannot run says why", () => {
  expect(statusWith("wasm")).toEqual({ name: "wasm", reason: 'SHAPEWISE_BACKEND chose "wasm"' });
  expect(statusWith("wasm", "--jitless")).toEqual({
    name: "js",
    reason: expect.stringContaining("lacks WebAssembly"),
  });
  expect(() => statusWith("gpu")).toThrow("SHAPEWISE_BACKEND: a back end is");
});

it("a call goes down the chain until a back end takes it", () => {
  const tried = [];
  const attempt = (name, takes) => ({ fill: () => tried.push(name) > 0 && takes });
  const last = { ...referenceKernels, fill: () => tried.push("last") };
  chainOf([attempt("first", false), {}, attempt("third", true)], last).fill();
  chainOf([attempt("only", false)], last).fill();
  expect(tried).toEqual(["first", "third", "only", "last"]);
});
