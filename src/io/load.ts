import type { RawTensor } from "../autograd/raw-tensor.js";
import { checkOptions, readFlag } from "../ops/arguments.js";
import type { AnyTensor } from "../tensor/tensor.js";
import { ByteStream } from "./bytes/byte-stream.js";
import { inContext, LOAD_OPTIONS, type LoadOptions, type Source, withSource } from "./bytes/source.js";
import { readCheckpoint } from "./checkpoint.js";
import {
  checkExpected,
  checkExpectedRecord,
  type Expected,
  type ExpectedRecord,
  type Loaded,
  matchExpected,
  selectExpected,
} from "./expected.js";
import type { ArrayHeader } from "./formats/elements.js";
import { readNpyData, readNpyHeader } from "./formats/npy.js";
import { openNpz } from "./formats/npz.js";
import { readSafetensorsData, readSafetensorsHeader, tensorEntries } from "./formats/safetensors.js";
import type { Shards } from "./shards.js";
import { showText } from "../core/quote.js";
import { recordOf } from "../core/records.js";

/** The tensors of a file by name: those that were expected, or else all, of any shape and dtype. */
export type LoadedRecord<Wanted> = Wanted extends undefined
  ? Record<string, AnyTensor>
  : { -readonly [Name in keyof Wanted]: Loaded<Wanted[Name]> };

/** Options for `loadSafetensors`. */
export interface LoadSafetensorsOptions extends LoadOptions {
  /** Gives `bfloat16`, `float16` and scaled `int8` data as compact tensors, which take no more memory than the file. */
  readonly compact?: boolean | undefined;
}

/**
 * Loads a NumPy `.npy` file. `expected` types the result and is checked before the data is read; without it
 * the result is an `AnyTensor`. An array in Fortran order loads as a view with those strides.
 *
 * @throws `FormatError` for a file that is damaged, pickled or unsupported; `ShapeError` or `DTypeError` for
 * one that is not as expected.
 * @example
 * ```ts
 * const bytes = encodeNpy(zeros([5, 3]));
 * await loadNpy(bytes, { shape: [5, 3], dtype: "float32" }); // Tensor<[5, 3], "float32">
 * await loadNpy(bytes, { shape: [null, 3], dtype: "float32" }); // Tensor<[number, 3], "float32">
 * ```
 */
export function loadNpy(source: Source): Promise<AnyTensor>;
export function loadNpy<const Wanted extends Expected | undefined>(
  source: Source,
  expected: Wanted,
  options?: LoadOptions,
): Promise<Loaded<Wanted>>;
export async function loadNpy(source: Source, expected?: Expected, options?: LoadOptions): Promise<unknown> {
  const wanted = expected === undefined ? undefined : checkExpected("loadNpy", expected);
  checkOptions("loadNpy", options, LOAD_OPTIONS);
  return withSource("loadNpy", source, options, async (bytes) => {
    const stream = new ByteStream(bytes);
    const header = await readNpyHeader(stream);
    matchExpected("loadNpy", header, wanted, new Map());
    return readNpyData(stream, header);
  });
}

/**
 * Loads a NumPy `.npz` archive as a record by name. With `expected`, only the arrays that it names are
 * loaded, and all are checked before any data is read. A named size must be the same wherever it appears.
 * Members that are not arrays are left out.
 *
 * @throws As `loadNpy` does, and `FormatError` for an expected name that the file lacks.
 * @example
 * ```ts
 * const bytes = encodeNpz({ x: zeros([5, 3]), y: zeros([5]) });
 * const { x } = await loadNpz(bytes, { x: { shape: [5, 3], dtype: "float32" } });
 * x.sum(0); // Tensor<[3], "float32">
 * ```
 */
export function loadNpz(source: Source): Promise<Record<string, AnyTensor>>;
export function loadNpz<const Wanted extends ExpectedRecord | undefined>(
  source: Source,
  expected: Wanted,
  options?: LoadOptions,
): Promise<LoadedRecord<Wanted>>;
export async function loadNpz(
  source: Source,
  expected?: ExpectedRecord,
  options?: LoadOptions,
): Promise<unknown> {
  const wanted = checkExpectedRecord("loadNpz", expected);
  checkOptions("loadNpz", options, LOAD_OPTIONS);
  return withSource("loadNpz", source, options, async (bytes) => {
    const entries = selectExpected(await openNpz(bytes), wanted);
    const headers: [string, ArrayHeader][] = [];
    for (const [name, entry] of entries) headers.push([name, await entry.readHeader()]);
    await matchAll("loadNpz", headers, wanted);
    const tensors: [string, RawTensor][] = [];
    for (const [name, entry] of entries) tensors.push([name, await entry.readTensor()]);
    return recordOf(tensors);
  });
}

/**
 * Loads a `.safetensors` file as a record by name. 16-bit and 8-bit floats load as `float32`, and are widened
 * unless `compact` keeps them. A path or URL may also be a `model.safetensors.index.json`, or a folder that holds
 * one or a `model.safetensors`. `expected` works as in `loadNpz`. `inspectFile` gives the metadata.
 *
 * @throws As `loadNpz` does, and `FormatError` for a shard that is missing, short or outside the index's folder.
 * @example
 * ```ts
 * const bytes = encodeSafetensors({ weight: randn([4, 2]) });
 * const { weight } = await loadSafetensors(bytes, { weight: { shape: [4, 2], dtype: "float32" } });
 * weight.mT; // Tensor<[2, 4], "float32">
 * await loadSafetensors(bytes, undefined, { onProgress: ({ loaded, total }) => console.log(loaded, total) });
 * ```
 */
export function loadSafetensors(source: Source): Promise<Record<string, AnyTensor>>;
export function loadSafetensors<const Wanted extends ExpectedRecord | undefined>(
  source: Source,
  expected: Wanted,
  options?: LoadSafetensorsOptions,
): Promise<LoadedRecord<Wanted>>;
export async function loadSafetensors(
  source: Source,
  expected?: ExpectedRecord,
  options?: LoadSafetensorsOptions,
): Promise<unknown> {
  const wanted = checkExpectedRecord("loadSafetensors", expected);
  checkOptions("loadSafetensors", options, [...LOAD_OPTIONS, "compact"]);
  const keepsCompact = readFlag("loadSafetensors", "compact", options?.compact);
  const tensors = await readCheckpoint("loadSafetensors", source, options, {
    wanted: "a safetensors file",
    async readFile(stream, { size }) {
      const { entries } = await readSafetensorsHeader(stream, size);
      const byName = new Map(tensorEntries(entries).map((entry) => [entry.name, entry]));
      const headers = selectExpected(byName, wanted);
      await matchAll("loadSafetensors", headers, wanted);
      const chosen = headers.map(([, entry]) => entry);
      return readSafetensorsData(stream, entries, chosen, keepsCompact);
    },
    readShards: (shards) => loadShards(shards, wanted, keepsCompact),
  });
  return recordOf(tensors);
}

async function loadShards(
  shards: Shards,
  wanted: ReadonlyMap<string, Expected> | undefined,
  keepsCompact: boolean,
): Promise<[string, RawTensor][]> {
  const listed = await inContext(shards.context, async () => selectExpected(shards.index.shardOf, wanted));
  const needed = await shards.readHeaders(listed.map(([name]) => name));
  const headers = needed.flatMap(({ chosen }) => chosen.map((entry) => [entry.name, entry] as const));
  await inContext(shards.context, () => matchAll("loadSafetensors", headers, wanted));
  const tensors = await shards.readData(needed, (stream, { entries, chosen }) =>
    readSafetensorsData(stream, entries, chosen, keepsCompact),
  );
  return tensors.flat();
}

async function matchAll(
  operation: string,
  headers: readonly (readonly [string, ArrayHeader])[],
  wanted: ReadonlyMap<string, Expected> | undefined,
): Promise<void> {
  const named = new Map<string, number>();
  for (const [name, header] of headers) {
    const shown = showText(name);
    await inContext(shown, async () =>
      matchExpected(`${operation}: ${shown}`, header, wanted?.get(name), named),
    );
  }
}
