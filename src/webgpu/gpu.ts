import type { Checked } from "../../types/core/fail.js";
import type { CheckSynchronous } from "../../types/rules/values/synchronous.js";

/** The adapter that a `Gpu` runs on. */
export interface GpuAdapterInfo {
  /** As much of its vendor, architecture and model as the host tells. */
  readonly name: string;
  /** Whether it is emulated on the CPU, and so slower than not using it. */
  readonly isSoftware: boolean;
}

/** A snapshot of what a `Gpu` holds and has done. */
export interface GpuUsage {
  /** The size of the buffers that hold tensors. */
  readonly bytes: number;
  /** The size of the buffers that are kept for reuse. One that eight runs in a row have not wanted is freed. */
  readonly pooledBytes: number;
  /** How many kernels have been run. A fused chain of elementwise operations is one. */
  readonly dispatches: number;
  /** How many batches of commands have been sent: one for each `run`, and for each `read` that had work to do. */
  readonly submissions: number;
}

/** A GPU, from `requestGpu`. It is where work runs, and no part of a tensor's type. */
export interface Gpu {
  /**
   * The adapter that it runs on.
   *
   * @example
   * ```ts no-run
   * const { name, isSoftware } = (await requestGpu()).adapter;
   * ```
   */
  readonly adapter: GpuAdapterInfo;

  /**
   * Calls `compute`, which must be synchronous, and does its operations on the GPU. The tensors that it returns, alone
   * or in arrays and records, are read back. Other results are freed, as by `scope`. What it writes and does not free,
   * such as parameters, gradients and optimizer state, stays on the GPU. Values cannot be read inside `compute`.
   *
   * If earlier work is still under way, `compute` is called when that has ended.
   *
   * @example
   * ```ts no-run
   * const gpu = await requestGpu();
   * const model = new Linear(4, 1);
   * const optimizer = new Adam(model.parameters());
   * const loss = await gpu.run(() => {
   *   optimizer.zeroGrad();
   *   const error = mseLoss(model.forward(randn([8, 4])), zeros([8, 1]));
   *   error.backward();
   *   optimizer.step();
   *   return error;
   * });
   * console.log(loss.item());
   * ```
   */
  run<Returned, Gate = unknown>(
    compute: Checked<CheckSynchronous<"run", Returned, Gate>, () => Returned>,
  ): Promise<Returned>;

  /**
   * Brings tensors back to the CPU, with their gradients, and gives its argument. That is a tensor, a module, or an
   * array or record of them. With no argument, or with an optimizer, it brings back everything that is on the GPU.
   *
   * @example
   * ```ts no-run
   * const gpu = await requestGpu();
   * const total = zeros([3]);
   * await gpu.run(() => void total.add_(1));
   * console.log((await gpu.read(total)).toArray());
   * ```
   */
  read<Held extends object | undefined = undefined>(tensorsOrModule?: Held): Promise<Held>;

  /**
   * A snapshot of what it holds and has done.
   *
   * @example
   * ```ts no-run
   * const { bytes, dispatches } = (await requestGpu()).usage();
   * ```
   */
  usage(): GpuUsage;

  /**
   * Frees the device. Tensors whose `location` is `"gpu"` lose their values, so `read` those that are wanted first.
   *
   * @example
   * ```ts no-run
   * const gpu = await requestGpu();
   * await gpu.read();
   * gpu.dispose();
   * ```
   */
  dispose(): void;
}
