import type { KnownOptions } from "../../types/core/arguments.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../types/core/tensor-like.js";
import type { ReplaceAxis } from "../../types/rules/core/axis.js";
import type { Gated, Provably } from "../../types/size/probe.js";
import type { BoxSize } from "../../types/size/size.js";
import type { Dim } from "../../types/size/symbols.js";
import type { RawTensor } from "../autograd/raw-tensor.js";
import { permutation } from "../backends/js/random/discrete.js";
import { checkOptions, readFlag } from "../ops/arguments.js";
import { Generator, streamOf } from "../ops/random/generator.js";
import { withTemporaries } from "../core/scope.js";
import { listedPositions, takeSlices } from "../ops/index/selection.js";
import { ShapeError } from "../core/errors.js";
import { showValue } from "../core/show.js";
import { typed } from "../ops/seam.js";
import type { Result } from "../tensor/tensor.js";
import { TensorDataset } from "./dataset.js";
import { checkCount } from "./options.js";
import { seeded } from "./seed.js";

/** Options for a `DataLoader`. */
export interface DataLoaderOptions {
  /** The rows in a batch; 1 by default. */
  readonly batchSize?: number | undefined;
  /** Whether each pass takes the rows in a new random order. Off by default. */
  readonly shuffle?: boolean | undefined;
  /** The same seed gives the same orders. Without one, they follow `manualSeed`. */
  readonly seed?: number | bigint | undefined;
  /** Leaves out a last batch that is short, so that every batch has `batchSize` rows, in its type too. */
  readonly dropLast?: boolean | undefined;
}

/** The `batchSize` of options that certainly have one, 1 if they have none, and otherwise `number`. */
type BatchSizeOf<Options> =
  Provably<Gated<Options, Options>, { readonly batchSize: number }> extends true
    ? Options["batchSize" & keyof Options]
    : Options extends unknown
      ? "batchSize" extends keyof Options
        ? number
        : 1
      : never;

/** Only `dropLast` makes every batch a full one. */
type BatchRows<Options> =
  Provably<Gated<Options, Options>, { readonly dropLast: true }> extends true
    ? BatchSizeOf<Options>
    : Dim<"batch">;

/** The tensors of a dataset, each with `Rows` rows. */
export type Batch<Tensors, Rows> = {
  -readonly [Index in keyof Tensors]: Result<
    ReplaceAxis<"DataLoader", SizesOf<Tensors[Index]>, 0, [BoxSize<Rows, Index>]>,
    DTypeOf<Tensors[Index]>
  >;
};

/**
 * Yields a dataset in batches, each a copy. The first size of a batch is `batchSize` with `dropLast`, and
 * otherwise `Dim<"batch">`, since the last may be short. Each `for…of` is one epoch. Shuffled orders are those
 * of PyTorch's `DataLoader` with the same seed.
 *
 * @example
 * ```ts
 * const dataset = new TensorDataset(randn([100, 3]), zeros([100], { dtype: "int64" }));
 * for (const [x, y] of new DataLoader(dataset, { batchSize: 32, shuffle: true, seed: 0 })) {
 *   x.mul(2); // Tensor<[Dim<"batch">, 3], "float32">
 * }
 * for (const [x, y] of new DataLoader(dataset, { batchSize: 32, dropLast: true })) {
 *   y.clone(); // Tensor<[32], "int64">
 * }
 * ```
 */
export class DataLoader<
  Tensors extends readonly TensorLike[],
  const Options extends DataLoaderOptions | undefined = undefined,
> {
  /** The dataset that is batched. */
  readonly dataset: TensorDataset<Tensors>;
  /** The rows in a full batch. */
  readonly batchSize: BatchSizeOf<Options>;
  /** The number of batches in an epoch. */
  readonly length: number;
  readonly #shuffle: boolean;
  readonly #generator: Generator | undefined;

  constructor(dataset: TensorDataset<Tensors>);
  constructor(
    dataset: TensorDataset<Tensors>,
    options: KnownOptions<"DataLoader", Options, DataLoaderOptions, Options>,
  );
  constructor(dataset: TensorDataset<Tensors>, given?: unknown) {
    const options: DataLoaderOptions | undefined = typed(given);
    if (!(dataset instanceof TensorDataset)) {
      throw new TypeError(`DataLoader: expected a TensorDataset; got ${showValue(dataset)}`);
    }
    checkOptions("DataLoader", options, ["batchSize", "shuffle", "seed", "dropLast"]);
    const { shuffle = false, seed, dropLast = false } = options ?? {};
    const batchSize = checkCount("DataLoader", "batchSize", options?.batchSize ?? 1, 1);
    readFlag("DataLoader", "shuffle", shuffle);
    readFlag("DataLoader", "dropLast", dropLast);
    const rows: number = dataset.length;
    if (dropLast && rows < batchSize) {
      throw new ShapeError(`DataLoader: with dropLast, ${rows} rows give no batch of ${batchSize}`);
    }
    this.dataset = dataset;
    this.batchSize = typed(batchSize);
    this.length = (dropLast ? Math.floor : Math.ceil)(rows / batchSize);
    this.#shuffle = shuffle;
    this.#generator = seeded("DataLoader", seed);
  }

  /** One epoch. */
  *[Symbol.iterator](): IterableIterator<Batch<Tensors, BatchRows<Options>>> {
    const tensors: readonly RawTensor[] = typed(this.dataset.tensors);
    const order = this.#nextOrder(this.dataset.length);
    const batchSize: number = typed(this.batchSize);
    for (let batch = 0; batch < this.length; batch++) {
      const rows = order.subarray(batch * batchSize, (batch + 1) * batchSize);
      yield typed(
        withTemporaries(() => tensors.map((tensor) => takeSlices(tensor, 0, listedPositions(rows)))),
      );
    }
  }

  /** Draws what PyTorch draws in an epoch, used or not, so that later random numbers agree too. */
  #nextOrder(rows: number): Int32Array {
    const stream = streamOf("DataLoader", { generator: this.#generator });
    stream.nextLong(); // PyTorch's seed for its workers
    if (!this.#shuffle) return new Int32Array(rows).map((_, row) => row);
    if (!this.#generator) {
      return permutation(streamOf("DataLoader", { generator: new Generator(stream.nextLong()) }), rows);
    }
    const order = permutation(stream, rows);
    permutation(stream, rows); // its sampler shuffles again for a remainder that is empty
    return order;
  }
}
