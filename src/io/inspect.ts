import type { DType } from "../../types/dtype.js";
import type { Shape } from "../../types/shape.js";
import { checkOptions } from "../ops/arguments.js";
import { elementCount } from "../core/rules/sizes.js";
import type { ByteSource, ByteStream } from "./bytes/byte-stream.js";
import { LOAD_OPTIONS, type LoadOptions, type Source } from "./bytes/source.js";
import { readCheckpoint } from "./checkpoint.js";
import type { ArrayHeader } from "./formats/elements.js";
import { readNpyHeader } from "./formats/npy.js";
import { checkDataSize, openNpz } from "./formats/npz.js";
import { readSafetensorsHeader, tensorEntries } from "./formats/safetensors.js";
import { formatOf, SIGNATURE_BYTES, type TensorFormat, wrongFormat } from "./formats/signature.js";
import type { Shards } from "./shards.js";
import { recordOf } from "../core/records.js";

/** What a file's header says of one tensor. */
export interface TensorInfo {
  /** Empty in an `.npy` file, whose one array has no name. */
  readonly name: string;
  /** The size of each axis. */
  readonly shape: Shape;
  /** The dtype that it loads as, or undefined if its element type is not supported. */
  readonly dtype: DType | undefined;
  /** The element type in the file, such as `bfloat16`. */
  readonly storedAs: string;
  /** The size of its data, uncompressed. Undefined if the file does not tell. */
  readonly bytes: number | undefined;
  /** In a sharded checkpoint, the file that holds it. */
  readonly shard?: string;
}

/** What a file's headers say. */
export interface FileInfo {
  /** Told from the contents, not from the extension. */
  readonly format: TensorFormat;
  /** In the order of their data. */
  readonly tensors: readonly TensorInfo[];
  /** The metadata of a safetensors file, or of all the shards and their index. The other formats have none. */
  readonly metadata: Readonly<Record<string, string>>;
}

/**
 * Lists the tensors and metadata of an `.npy`, `.npz` or `.safetensors` file from its headers alone. Only an
 * `.npz` file over HTTP is downloaded whole, since its index comes last. A sharded checkpoint or a folder is
 * given as for `loadSafetensors`.
 *
 * @example
 * ```ts
 * const bytes = encodeSafetensors({ weight: zeros([4, 2]) }, { metadata: { epoch: "3" } });
 * const { tensors, metadata } = await inspectFile(bytes);
 * console.log(tensors[0].shape, metadata.epoch);
 * ```
 */
export async function inspectFile(source: Source, options?: LoadOptions): Promise<FileInfo> {
  checkOptions("inspectFile", options, LOAD_OPTIONS);
  return readInfo("inspectFile", source, options);
}

const ANY_FORMAT = "an .npy, .npz or safetensors file";

export function readInfo(operation: string, source: Source, options?: LoadOptions): Promise<FileInfo> {
  return readCheckpoint(operation, source, options, {
    wanted: ANY_FORMAT,
    readFile: listFile,
    readShards: listShards,
  });
}

async function listShards(shards: Shards): Promise<FileInfo> {
  const all = await shards.readHeaders(shards.index.shardOf.keys());
  shards.reportEnd(all.reduce((sum, { size }) => sum + size, 0));
  const tensors = all.flatMap(({ file, chosen }) =>
    chosen.map((entry) => ({ ...describe(entry.name, entry, entry.end - entry.start), shard: file })),
  );
  const metadata = [...all, shards.index].flatMap((part) => Object.entries(part.metadata));
  return { format: "safetensors", tensors, metadata: recordOf(metadata) };
}

async function listFile(stream: ByteStream, bytes: ByteSource): Promise<FileInfo> {
  const start = await stream.peek(SIGNATURE_BYTES);
  const format = formatOf(start);
  if (format === undefined) throw wrongFormat(ANY_FORMAT, start);
  if (format === "safetensors") {
    const { entries, metadata } = await readSafetensorsHeader(stream, bytes.size);
    const tensors = tensorEntries(entries).map((entry) =>
      describe(entry.name, entry, entry.end - entry.start),
    );
    return { format, tensors, metadata: recordOf(Object.entries(metadata)) };
  }
  const tensors: TensorInfo[] = [];
  if (format === "npy") {
    const header = await readNpyHeader(stream);
    if (bytes.size !== undefined) checkDataSize(header, bytes.size - stream.position);
    tensors.push(describe("", header, header.type && elementCount(header.shape) * header.type.bytes));
  } else {
    for (const [name, entry] of await openNpz(bytes.size === undefined ? stream.rest() : bytes)) {
      const header = await entry.readHeader();
      tensors.push(describe(name, header, header.bytes));
    }
  }
  return { format, tensors, metadata: recordOf([]) };
}

function describe(
  name: string,
  { shape, type, typeCode }: ArrayHeader,
  bytes: number | undefined,
): TensorInfo {
  return { name, shape, dtype: type?.dtype, storedAs: type?.name ?? typeCode, bytes };
}
