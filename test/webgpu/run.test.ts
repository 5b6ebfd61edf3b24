// Where tensors are, before and after a run.
import { spawnSync } from "node:child_process";
import {
  arange,
  backend,
  DisposedError,
  grad,
  memoryUsage,
  noGrad,
  ones,
  randn,
  setBackend,
  tensor,
  zeros,
} from "shapewise";
import { Linear, skipInit } from "shapewise/nn";
import { Adam } from "shapewise/optim";
import { requestGpu } from "shapewise/webgpu";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../support/consumer.js";
import { sharedGpu } from "./support.js";

const gpu = await sharedGpu();

async function costOf(compute) {
  const before = gpu.usage();
  await gpu.run(compute);
  const after = gpu.usage();
  return {
    dispatches: after.dispatches - before.dispatches,
    submissions: after.submissions - before.submissions,
  };
}

test("what is returned is read back, in its own structure, and the rest is freed", async () => {
  const x = tensor([1, 2, 3]);
  const before = memoryUsage().undisposed;
  let escaped;
  const { list, count } = await gpu.run(() => {
    escaped = x.mul(2);
    return { list: [escaped.add(1), escaped.gt(3), escaped.argmax()], count: 3 };
  });
  expect([list.map((each) => each.toArray()), count]).toEqual([[[3, 5, 7], [false, true, true], 2], 3]);
  expect([x, ...list].map(({ location }) => location)).toEqual(["cpu", "cpu", "cpu", "cpu"]);
  expect(() => escaped.toArray()).toThrow(DisposedError);
  expect(memoryUsage().undisposed).toBe(before + 3);
});

test.each(["js", "wasm", backend().name] as const)(
  "what is written stays, and %s refuses it until it is read",
  async (name) => {
    const fastest = backend().name;
    onTestFinished(() => setBackend(fastest));
    setBackend(name);
    const total = ones([200, 200]).add(1);
    await gpu.run(() => void total.slice("1:").mul_(3));
    expect([total.location, total.T.location, total.device]).toEqual(["gpu", "gpu", "cpu"]);
    for (const use of [
      () => total.toArray(),
      () => total.matmul(total),
      () => total.exp(),
      () => total.fill_(0),
    ]) {
      expect(use).toThrow("await gpu.read(tensorsOrModule)");
    }
    expect(String(total)).toContain("<on the GPU");
    expect(await gpu.read(total)).toBe(total);
    expect([total.location, total.sum().item()]).toEqual(["cpu", 200 * (2 + 199 * 6)]);
  },
);

test("an operand is uploaded once, and again when it has changed", async () => {
  const own = await requestGpu();
  const x = ones([1024]);
  const sum = async () => (await own.run(() => x.sum())).item();
  expect([await sum(), await sum(), own.usage().bytes]).toEqual([1024, 1024, 4096]);
  const { replica } = (x as any).storage;
  await sum();
  expect((x as any).storage.replica).toBe(replica);
  x.slice(":24").zero_().dispose();
  expect(await sum()).toBe(1000);
  expect((await own.run(() => [x.sum(), x.uniform_(2, 2).sum()])).map(Number)).toEqual([1000, 2048]);
  x.dispose();
  expect(own.usage().bytes).toBe(0);
  own.dispose();
});

test("read takes a module with its gradients, and an optimizer with its state", async () => {
  const model = new Linear(3, 2);
  const optimizer = new Adam(model.parameters());
  await gpu.run(() => {
    model
      .forward(ones([4, 3]))
      .sum()
      .backward();
    optimizer.step();
  });
  expect(model.weight.location).toBe("gpu");
  await gpu.read(model);
  expect(model.bias.grad?.toArray()).toEqual([4, 4]);
  expect(() => optimizer.stateDict()).toThrow("gpu.read");
  await gpu.read(optimizer);
  optimizer.step();
  expect(model.weight.location).toBe("cpu");
});

test("a run is one submission, in which a chain of elementwise operations is one kernel", async () => {
  const [x, bias] = [randn([30, 7]), randn([7])];
  const chain = () => x.add(bias).mul(2).tanh().view([210]).square().gt(0.5);
  expect(await costOf(chain)).toEqual({ dispatches: 1, submissions: 1 });
  expect(await costOf(() => x.exp().add(1).matmul(x.T).relu().neg())).toEqual({
    dispatches: 3,
    submissions: 1,
  });
  const polynomial = () => Array.from({ length: 10 }).reduce((sum: any) => sum.mul(x).add(bias), x);
  expect(await costOf(polynomial)).toEqual({ dispatches: 1, submissions: 1 });
  expect(await costOf(() => void x.exp())).toEqual({ dispatches: 0, submissions: 1 });
});

test("fusion keeps the order of reads and writes", async () => {
  const compute = () => {
    const x = arange(16).to("float32").view([4, 4]).mul(2);
    const before = x.add(1);
    x.add_(x.T).slice("1:").sub_(x.slice(":-1"));
    const many = Array.from({ length: 40 }, (_, index) => before.mul(index));
    return [before, x.flip(0).add(x), many.reduce((sum, term) => sum.add(term))];
  };
  expect((await gpu.run(compute)).map((each) => each.toArray())).toEqual(
    compute().map((each) => each.toArray()),
  );
});

test("a pooled buffer never shows through", async () => {
  await gpu.run(() => ones([64]).mul(7).sum());
  const layer = await gpu.run(() =>
    skipInit(() => zeros([64]))
      .slice(":")
      .add(0),
  );
  expect(layer.sum().item()).toBe(0);
});

test("two runs at once take turns", async () => {
  const x = zeros([2]);
  const results = await Promise.allSettled([
    gpu.run(() => x.add_(1).clone()),
    gpu.run(() => x.add_(1).matmul(zeros([Number(3)]))),
    gpu.run(() => x.mul_(5).clone()),
    gpu.read(x),
  ]);
  expect(results.map((each: any) => each.value?.toArray() ?? each.reason.name)).toEqual([
    [1, 1],
    "ShapeError",
    [10, 10],
    [10, 10],
  ]);
});

test("float64 and large integers run on the CPU while their operands are there", async () => {
  const [wide, large] = [tensor([0.1, 0.2], { dtype: "float64" }), tensor([2n ** 40n, 1n])];
  const results = await gpu.run(() => [
    wide.mul(3).indexSelect(0, tensor([1n])),
    large.add(1),
    ones([2]).mul(large),
  ]);
  expect(results.map((each) => each.toArray())).toEqual([[0.2 * 3], [2 ** 40 + 1, 2], [2 ** 40, 1]]);
});

test("values that are on the CPU can be read inside a run", async () => {
  const x = arange(4).to("float32").view([2, 2]).T;
  const read = () => [
    x.equal(x),
    x.allclose(x),
    x.toTypedArray(),
    JSON.stringify(x),
    x.compact("int8").toArray(),
  ];
  expect(await gpu.run(read)).toEqual(read());
});

test("a result's graph lasts through the next run", async () => {
  const x = tensor([1, 2]).requiresGrad_();
  const loss = await gpu.run(() => x.exp().log().square().sum());
  const [slope] = await gpu.run(() => grad(loss, [x], { retainGraph: true }));
  expect(slope.round().toArray()).toEqual([2, 4]);
  await expect(gpu.run(() => loss.backward())).rejects.toThrow("lasts only until the end of the next run");
  expect((await gpu.run(() => noGrad(() => x.mul(2)))).requiresGrad).toBe(false);
});

test.each([
  ["module", 'import { ones } from "shapewise"; import { requestGpu } from "shapewise/webgpu";'],
  ["commonjs", 'const { ones } = require("shapewise"); const { requestGpu } = require("shapewise/webgpu");'],
])("the built %s entry works on the root's tensors, and lets the process end", (type, imports) => {
  const program = `${imports} requestGpu().then(async (gpu) => {
    globalThis.gpu = gpu;
    const total = await gpu.run(() => ones([9, 9]).matmul(ones([9, 9])).sum());
    console.log(total.item(), gpu.usage().dispatches > 0);
  });`;
  const { stdout, status } = spawnSync(process.execPath, [`--input-type=${type}`, "--eval", program], {
    cwd: root,
    encoding: "utf8",
    env: { ...process.env, FORCE_COLOR: "0" },
    timeout: 60_000,
  });
  expect([stdout, status]).toEqual(["729 true\n", 0]);
});
