// Each way that a run can fail gives a clear error, and never stale or zero values.
import { crossEntropy, embedding, noGrad, ones, randn, ShapeError, tensor, zeros } from "shapewise";
import { Linear } from "shapewise/nn";
import { Adam } from "shapewise/optim";
import { requestGpu } from "shapewise/webgpu";
import { expect, onTestFinished, test } from "vitest";
import { create } from "webgpu";
import { sharedGpu } from "./support.js";

const gpu = await sharedGpu();

/** A GPU whose device the test can reach, and whose memory it can make run out. */
async function faultyGpu() {
  const entryPoint = create([]);
  const rig: any = { isFull: false };
  const requestAdapter = async () => {
    const adapter: any = await entryPoint.requestAdapter();
    const requestDevice = async (descriptor) => {
      const device = (rig.device = await adapter.requestDevice(descriptor));
      const createBuffer = device.createBuffer.bind(device);
      const popErrorScope = device.popErrorScope.bind(device);
      let hasFailed = false;
      // As a full device does, it gives an invalid buffer, and reports that to the innermost scope.
      device.createBuffer = (buffer) => {
        hasFailed ||= rig.isFull;
        return createBuffer(rig.isFull ? { ...buffer, usage: 0 } : buffer);
      };
      device.popErrorScope = () => {
        const [real, isReported] = [popErrorScope(), hasFailed];
        hasFailed = false;
        return isReported ? real.then(() => ({ message: "out of memory" })) : real;
      };
      return device;
    };
    return { limits: adapter.limits, info: adapter.info, requestDevice };
  };
  rig.gpu = await requestGpu({ gpu: { requestAdapter } });
  onTestFinished(() => rig.gpu.dispose());
  return rig;
}

test("there is no adapter, or the options are wrong", async () => {
  await expect(requestGpu({ gpu: { requestAdapter: async () => null } })).rejects.toThrow("found no adapter");
  await expect(requestGpu({ gpu: {} as any })).rejects.toThrow("gpu is a WebGPU entry point");
  await expect(requestGpu({ device: 0 } as any)).rejects.toThrow('unknown option "device"');
});

test.each([
  ["a read", () => ones([2]).sum().item(), "item: this tensor is queued on the GPU"],
  ["a shape that depends on values", () => ones([2]).nonzero(), "nonzero: this tensor is queued on the GPU"],
  ["float64", () => ones([2]).to("float64"), "to: the GPU has no float64"],
  [
    "a large integer",
    () =>
      ones([2])
        .to("int64")
        .add(2 ** 40),
    "add: 1099511627776 does not fit the GPU's 32-bit",
  ],
  [
    "a large product",
    () =>
      ones([2])
        .to("int64")
        .mul(2 ** 20)
        .square(),
    "square: an int64 result does not fit",
  ],
  [
    "a large sum",
    () =>
      ones([3])
        .to("int32")
        .mul(2 ** 30)
        .sum(),
    "sum: an int64 result does not fit",
  ],
  ["a large conversion", () => ones([2]).mul(1e10).to("int64"), "to: an int64 result does not fit"],
  ["a division by zero", () => tensor([1n]).remainder(zeros([1]).to("int64")), /remainder: .*zero/],
  [
    "a tensor past the limit",
    () => zeros([2 ** 15, 2 ** 15]),
    /zeros: .* needs 4294967296 bytes, and this GPU's limit/,
  ],
  ["an async function", async () => ones([2]), "run: the function must be synchronous"],
  ["a promise", () => Promise.resolve(ones([2])), "run: the function must be synchronous"],
  ["another run", () => void gpu.run(() => 1), "run: it cannot be called inside gpu.run"],
  ["gpu.read", () => void gpu.read(), "read: it cannot be called inside gpu.run"],
])("%s inside a run is refused, and the next run works", async (_, compute: any, message) => {
  await expect(gpu.run(compute)).rejects.toThrow(message);
  expect((await gpu.run(() => ones([2]).sum())).item()).toBe(2);
});

test("what comes before an error is done, as on the CPU", async () => {
  const x = zeros([2]);
  const failing = () => {
    x.add_(1);
    throw new Error("mine");
  };
  await expect(gpu.run(failing)).rejects.toThrow("mine");
  expect((await gpu.read(x)).toArray()).toEqual([1, 1]);
});

test.each([
  ["the host", (index) => index],
  ["the GPU", (index) => index.mul(ones([1])).to("int64")],
])("an index out of range on %s gives the CPU's error, and stops the writes after it", async (_, place) => {
  const [before, after] = [zeros([2]), zeros([2])];
  const failing = gpu.run(() => {
    before.add_(1);
    const row = embedding(place(tensor([1n, 7n])), ones([5, 2]));
    after.add_(1);
    return row;
  });
  await expect(failing).rejects.toThrow(ShapeError);
  await expect(failing).rejects.toThrow("embedding: index 7 is out of range");
  expect((await gpu.read([before, after])).map((each) => each.toArray())).toEqual([
    [1, 1],
    [0, 0],
  ]);
});

test("a bad label leaves the weights as they were, and training can go on", async () => {
  const model = new Linear(3, 2);
  const [weights, optimizer] = [model.weight.toArray(), new Adam(model.parameters())];
  const step = (label) =>
    gpu.run(() => {
      optimizer.zeroGrad();
      crossEntropy(model.forward(randn([1, 3])), ones([1]).mul(label).to("int64")).backward();
      optimizer.step();
    });
  await expect(step(2)).rejects.toThrow("crossEntropy: index 2 is out of range for 2 classes");
  await expect(gpu.read(model.weight.grad)).rejects.toThrow(
    "has no values. It comes from a gpu.run that failed",
  );
  expect((await gpu.read(model)).weight.toArray()).toEqual(weights);
  await step(1);
  const change = (await gpu.read(model)).weight.sub(tensor(weights)).abs();
  expect(change.gt(1e-4).logicalAnd(change.lt(2e-3)).all().item()).toBe(true);
});

test("running out of memory changes nothing, and the next run works", async () => {
  const rig = await faultyGpu();
  const [there, here] = [zeros([2]), ones([500])];
  await rig.gpu.run(() => void there.add_(1));
  const work = () => [there.add_(1).sum(), here.add_(1).sum()];
  rig.isFull = true;
  await expect(rig.gpu.run(work)).rejects.toThrow(
    "The GPU is out of memory, and none of this run's work was done",
  );
  expect(here.sum().item()).toBe(500);
  rig.isFull = false;
  expect((await rig.gpu.run(work)).map(Number)).toEqual([4, 1000]);
});

test.each([
  ["is lost", (rig) => rig.device.destroy(), "The GPU was lost"],
  ["is disposed", (rig) => rig.gpu.dispose(), "The GPU was freed by dispose()"],
])("when a device %s, only what was written there goes with it", async (_, end, cause) => {
  const rig = await faultyGpu();
  const [written, read, pending] = [zeros([2]), ones([2]), ones([2])];
  await rig.gpu.run(() => void written.add_(read));
  const interrupted = rig.gpu.run(() => pending.mul_(read.add(1)).sum());
  end(rig);
  await expect(interrupted).rejects.toThrow(cause);
  await expect(rig.gpu.run(() => read.sum())).rejects.toThrow(cause);
  await expect(rig.gpu.read(written)).rejects.toThrow(cause);
  expect(() => written.toArray()).toThrow(`has no values. ${cause}`);
  await expect(gpu.run(() => written.add(1))).rejects.toThrow(`has no values. ${cause}`);
  expect([read.toArray(), pending.toArray(), rig.gpu.usage().bytes]).toEqual([[1, 1], [1, 1], 0]);
  expect((await gpu.run(() => written.copy_(read).sum())).item()).toBe(2);
});

test("a tensor on one GPU is refused by another until it is read", async () => {
  const { gpu: other } = await faultyGpu();
  const x = zeros([2]);
  await gpu.run(() => void x.add_(1));
  await expect(other.run(() => x.sum())).rejects.toThrow("on another GPU");
  await gpu.read(x);
  await other.run(() => void x.add_(1));
  await other.read(x);
  expect((await gpu.run(() => x.sum())).item()).toBe(4);
});

test("loading outside a run changes nothing of a model that is partly on the GPU", async () => {
  const layer = new Linear(2, 1);
  const before = layer.weight.toArray();
  const state = { weight: ones([1, 2]), bias: ones([1]) };
  await gpu.run(() => void noGrad(() => layer.bias.add_(1)));
  expect(() => layer.loadStateDict(state)).toThrow("gpu.read");
  expect(layer.weight.toArray()).toEqual(before);

  await gpu.run(() => void layer.loadStateDict(state));
  await gpu.read(layer);
  expect([layer.weight.toArray(), layer.bias.toArray()]).toEqual([[[1, 1]], [1]]);
});
