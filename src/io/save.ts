import type { TensorLike } from "../../types/core/tensor-like.js";
import { RawTensor } from "../autograd/raw-tensor.js";
import { checkOptions, expectTensor, readFlag } from "../ops/arguments.js";
import { FormatError } from "../core/errors.js";
import { showValue } from "../core/show.js";
import type { AnyTensor } from "../tensor/tensor.js";
import { joinBytes } from "./bytes/byte-stream.js";
import { checkDestination, writeAtomically } from "./bytes/node-files.js";
import { writeNpy } from "./formats/npy.js";
import { writeNpz } from "./formats/npz.js";
import { writeSafetensors } from "./formats/safetensors-write.js";
import { isTextRecord } from "./formats/safetensors.js";
import { showText } from "../core/quote.js";
import { isRecord } from "../core/records.js";

/** Tensors by name, in an object or a Map. */
export type NamedTensors<Tensors> =
  | ReadonlyMap<string, TensorLike>
  | { readonly [Name in keyof Tensors]: TensorLike };

/** Options for writing an `.npz` file. */
export interface NpzOptions {
  /** Deflates each array, as `numpy.savez_compressed` does. Off by default. */
  readonly compress?: boolean | undefined;
}

/** Options for writing a `.safetensors` file. */
export interface SafetensorsOptions {
  /** Strings to keep in the header, which `inspectFile` reads back. */
  readonly metadata?: Readonly<Record<string, string>> | undefined;
}

/**
 * The bytes of a NumPy `.npy` file.
 *
 * @example
 * ```ts
 * const download = new Blob([encodeNpy(eye(3))]);
 * ```
 */
export function encodeNpy(tensor: AnyTensor): Uint8Array<ArrayBuffer> {
  return joinBytes(writeNpy(expectTensor("encodeNpy", tensor)));
}

/**
 * The bytes of a NumPy `.npz` archive.
 *
 * @example
 * ```ts
 * const bytes = encodeNpz({ x: zeros([100, 3]), y: ones([100]) }, { compress: true });
 * ```
 */
export function encodeNpz<Tensors extends object>(
  tensors: NamedTensors<Tensors>,
  options?: NpzOptions,
): Uint8Array<ArrayBuffer> {
  return joinBytes(npzParts("encodeNpz", tensors, options));
}

/**
 * The bytes of a `.safetensors` file.
 *
 * @example
 * ```ts
 * const bytes = encodeSafetensors({ weight: randn([4, 2]) }, { metadata: { epoch: "3" } });
 * ```
 */
export function encodeSafetensors<Tensors extends object>(
  tensors: NamedTensors<Tensors>,
  options?: SafetensorsOptions,
): Uint8Array<ArrayBuffer> {
  return joinBytes(safetensorsParts("encodeSafetensors", tensors, options));
}

/**
 * Saves a NumPy `.npy` file, in Node. The values are copied at the call, so the tensor may change while the
 * file is written. A failed write leaves any old file whole. Unlike `numpy.save`, it adds no extension.
 *
 * @example
 * ```ts no-run
 * await saveNpy("identity.npy", eye(3));
 * ```
 */
export async function saveNpy(path: string | URL, tensor: AnyTensor): Promise<void> {
  checkDestination("saveNpy", path);
  await writeAtomically("saveNpy", path, writeNpy(expectTensor("saveNpy", tensor)));
}

/**
 * Saves a NumPy `.npz` archive, in Node, with the guarantees of `saveNpy`.
 *
 * @example
 * ```ts no-run
 * await saveNpz("data.npz", { x: zeros([100, 3]), y: ones([100]) }, { compress: true });
 * ```
 */
export async function saveNpz<Tensors extends object>(
  path: string | URL,
  tensors: NamedTensors<Tensors>,
  options?: NpzOptions,
): Promise<void> {
  checkDestination("saveNpz", path);
  await writeAtomically("saveNpz", path, npzParts("saveNpz", tensors, options));
}

/**
 * Saves a `.safetensors` file, in Node, with the guarantees of `saveNpy`. Tensors that share storage are each
 * written in full. Compact tensors keep their encoding.
 *
 * @example
 * ```ts no-run
 * await saveSafetensors("model.safetensors", { weight: randn([4, 2]) }, { metadata: { epoch: "3" } });
 * ```
 */
export async function saveSafetensors<Tensors extends object>(
  path: string | URL,
  tensors: NamedTensors<Tensors>,
  options?: SafetensorsOptions,
): Promise<void> {
  checkDestination("saveSafetensors", path);
  await writeAtomically("saveSafetensors", path, safetensorsParts("saveSafetensors", tensors, options));
}

function npzParts(operation: string, tensors: unknown, options: NpzOptions | undefined): Uint8Array[] {
  checkOptions(operation, options, ["compress"]);
  const compress = readFlag(operation, "compress", options?.compress);
  return writeNpz(operation, checkNamed(operation, tensors), compress);
}

function safetensorsParts(
  operation: string,
  tensors: unknown,
  options: SafetensorsOptions | undefined,
): Uint8Array[] {
  checkOptions(operation, options, ["metadata"]);
  const metadata = options?.metadata;
  if (metadata !== undefined && !isTextRecord(metadata)) {
    throw new TypeError(`${operation}: metadata must map names to strings. Use String or JSON.stringify`);
  }
  for (const text of Object.entries(metadata ?? {}).flat()) checkText(operation, text);
  return writeSafetensors(operation, checkNamed(operation, tensors), metadata);
}

function checkNamed(operation: string, tensors: unknown): [string, RawTensor][] {
  const isLone = tensors instanceof RawTensor;
  if (isLone || !(tensors instanceof Map || isRecord(tensors))) {
    const given = isLone ? "one tensor" : showValue(tensors);
    throw new TypeError(`${operation}: expected tensors by name, such as { weight }; got ${given}`);
  }
  const entries: [unknown, unknown][] = tensors instanceof Map ? [...tensors] : Object.entries(tensors);
  return entries.map(([name, tensor]) => {
    if (typeof name !== "string")
      throw new TypeError(`${operation}: a name is a string; got ${showValue(name)}`);
    checkText(operation, name);
    return [name, expectTensor(`${operation}: ${showText(name)}`, tensor)];
  });
}

function checkText(operation: string, text: string): void {
  if (/\p{Surrogate}/u.test(text)) {
    throw new FormatError(
      `${operation}: ${showText(text)} holds half of a surrogate pair, which UTF-8 cannot store`,
    );
  }
}
