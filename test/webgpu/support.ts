import { type Gpu, requestGpu } from "shapewise/webgpu";
import { afterAll } from "vitest";
import { openTape } from "../../src/backends/webgpu/tape.js";
import { assertNear } from "./near.js";

/** A GPU for the tests of one file. */
export async function sharedGpu(): Promise<Gpu> {
  const gpu = await requestGpu();
  afterAll(() => gpu.dispose());
  return gpu;
}

/** Inside a run, leaves a tensor only on the GPU, in the same layout, so that no kernel can fall back on the CPU. */
export function moved<Moved>(tensor: Moved): Moved {
  if ((tensor as any).numel > 0) openTape().target(tensor as any);
  return tensor;
}

/** Runs `compute` on both sides, and compares the tensor or the list that it gives. */
export async function assertAgrees(gpu: Gpu, compute: (place: typeof moved) => any, precision?: number) {
  const expected = [compute((tensor) => tensor)].flat();
  const before = gpu.usage().dispatches;
  const actual = [await gpu.run(() => compute(moved))].flat();
  if (gpu.usage().dispatches === before) throw new Error("Nothing ran on the GPU");
  expected.forEach((wanted, index) => assertNear(actual[index], wanted, precision));
}
