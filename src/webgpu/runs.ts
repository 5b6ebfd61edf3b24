// Where tensors, scopes and gradient graphs meet the back end, which knows only storages.
import { nodeOf, peekGrad } from "../autograd/history.js";
import type { GraphNode } from "../autograd/node.js";
import { isTensor, RawTensor } from "../autograd/raw-tensor.js";
import { checkOutsideRun, type Session } from "../backends/webgpu/session.js";
import { listingHandles, reachableFrom, withTemporaries } from "../core/scope.js";
import { showValue } from "../core/show.js";
import { outsideOperation } from "../core/caller.js";
import type { Storage } from "../core/storage.js";
import { checkNotPromised, checkSynchronous, expectTensor } from "../ops/arguments.js";
import { typed } from "../ops/seam.js";
import type { Gpu, GpuAdapterInfo, GpuUsage } from "./gpu.js";

function objectsIn(value: unknown): object[] {
  return typeof value === "object" && value !== null ? [...reachableFrom(value)] : [];
}

function liveTensors(operation: string, objects: readonly object[]): RawTensor[] {
  return objects
    .filter(isTensor)
    .map((tensor) => expectTensor(operation, tensor))
    .filter(({ isDisposed }) => !isDisposed);
}

function storagesToRead(session: Session, held: unknown): Storage[] {
  if (held !== undefined && (typeof held !== "object" || held === null)) {
    throw new TypeError(
      `read: expected a tensor, a module, or an array or record of them; got ${showValue(held)}`,
    );
  }
  const objects = objectsIn(held);
  // An optimizer's state is private.
  if (held === undefined || objects.some((each) => "paramGroups" in each)) return session.storagesAhead();
  const tensors = held instanceof RawTensor ? [held] : liveTensors("read", objects);
  // A failed run may have left gradients without values, which must not keep the weights from being read.
  const grads = tensors.flatMap((tensor) => peekGrad(tensor)?.storage ?? []);
  return [...tensors.map(({ storage }) => storage), ...grads.filter((storage) => session.holds(storage))];
}

/** The garbage collector cannot see the GPU's memory, so a result that nobody disposes must not hold a graph for long. */
function expireGraph(node: GraphNode): void {
  if (node.isSpent) return;
  node.spend();
  node.checkUsable = (caller) => {
    throw new Error(
      `${caller}: the graph behind a result of gpu.run lasts only until the end of the next run. ` +
        "Call backward() in the same run, or detach() the result",
    );
  };
}

export function gpuOver(session: Session, adapter: GpuAdapterInfo): Gpu {
  const { device } = session;
  let lastGraphs: GraphNode[] = [];

  async function runInTurn(compute: () => unknown): Promise<unknown> {
    let result: unknown;
    let made: RawTensor[] = [];
    try {
      await session.run(() => {
        const inScope = (): unknown => withTemporaries(() => outsideOperation(compute));
        [result, made] = typed(withTemporaries(() => listingHandles(inScope)));
        return liveTensors("run", objectsIn(checkNotPromised("run", result))).map(({ storage }) => storage);
      });
      return result;
    } catch (error) {
      for (const tensor of made) tensor.dispose();
      throw error;
    } finally {
      lastGraphs.forEach(expireGraph);
      lastGraphs = made.flatMap((tensor) => nodeOf(tensor) ?? []).filter(({ isLeaf }) => !isLeaf);
    }
  }

  // The checks throw at once, since code inside a run could not await a rejection.
  return {
    adapter,
    run(compute: unknown) {
      checkOutsideRun("run");
      return typed(
        session.inTurn("run", () => {
          checkSynchronous("run", compute);
          return runInTurn(typed(compute));
        }),
      );
    },
    read(held?: object) {
      checkOutsideRun("read");
      return typed(
        session.inTurn("read", () => session.read(storagesToRead(session, held)).then(() => held)),
      );
    },
    usage(): GpuUsage {
      const pooledBytes = device.pools.reduce((sum, { spareBytes }) => sum + spareBytes, 0);
      return { bytes: device.tensors.usedBytes, pooledBytes, ...device.totals };
    },
    dispose(): void {
      checkOutsideRun("dispose");
      device.end("The GPU was freed by dispose()");
    },
  };
}
