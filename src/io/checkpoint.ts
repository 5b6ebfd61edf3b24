// Finds out what a source is: one file of tensors, the index of several, or a folder that holds either.
import { FormatError } from "../core/errors.js";
import { type ByteSource, ByteStream } from "./bytes/byte-stream.js";
import { folderAround, searchFor } from "./bytes/folder.js";
import { isOnDisk } from "./bytes/node-files.js";
import {
  contextOf,
  type LoadOptions,
  type Progress,
  readLoadOptions,
  type Source,
  withSource,
} from "./bytes/source.js";
import { readShardIndex, type ShardIndex } from "./formats/safetensors-index.js";
import { formatOf, isJsonObject, SIGNATURE_BYTES } from "./formats/signature.js";
import { isAbsent, Shards } from "./shards.js";

/** In the order that Hugging Face's `transformers` tries them, since saving one file can leave an old index behind. */
const NAMES_IN_FOLDER = ["model.safetensors", "model.safetensors.index.json"];

export interface CheckpointReader<Result> {
  /** The kind of file that `readFile` takes, for messages. */
  readonly wanted: string;
  readFile(stream: ByteStream, bytes: ByteSource): Promise<Result>;
  readShards(shards: Shards): Promise<Result>;
}

export async function readCheckpoint<Result>(
  operation: string,
  source: Source,
  given: LoadOptions | undefined,
  reader: CheckpointReader<Result>,
): Promise<Result> {
  const options = readLoadOptions(operation, given);
  options.signal?.throwIfAborted();
  const { mayBeFile, folder } = await searchFor(operation, source);
  if (!folder) return readFound(operation, source, options, reader);
  const files = NAMES_IN_FOLDER.map((name) => folder.file(name));
  const isLocal = isOnDisk(files[0]);
  const misses: unknown[] = [];
  for (const file of mayBeFile ? [source, ...files] : files) {
    let isFound = false;
    try {
      return await readFound(operation, file, options, reader, () => (isFound = true));
    } catch (error) {
      // Servers answer for a file that they lack with 404, 403 or a page.
      const isMiss = isLocal ? isAbsent(error) : error instanceof FormatError;
      if (isFound || !isMiss) throw error;
      misses.push(error);
    }
  }
  if (mayBeFile) throw misses[0];
  const answers = isLocal
    ? []
    : misses.map((miss) => String(miss).replace(`FormatError: ${operation}: `, ""));
  const problem = `this is a folder with neither ${NAMES_IN_FOLDER.join(" nor ")}`;
  throw new FormatError([`${contextOf(operation, source)}: ${problem}`, ...answers].join("\n  "));
}

/** Calls `onFound` once the first bytes show tensors or JSON. */
async function readFound<Result>(
  operation: string,
  file: Source,
  options: LoadOptions,
  reader: CheckpointReader<Result>,
  onFound?: () => void,
): Promise<Result> {
  // Reports wait until the file is known to hold tensors, since an index is no part of the total.
  let held: Progress[] | undefined = [];
  const onProgress = (progress: Progress): unknown => held?.push(progress) ?? options.onProgress?.(progress);
  type Found = { readonly index: ShardIndex } | { readonly result: Result };
  const found = await withSource(
    operation,
    file,
    { ...options, onProgress },
    async (bytes): Promise<Found> => {
      const stream = new ByteStream(bytes);
      const start = await stream.peek(SIGNATURE_BYTES);
      if (isJsonObject(start)) {
        const index = await readShardIndex(stream);
        if (!index)
          throw new FormatError(
            `this is not ${reader.wanted}: it is JSON, but has no weight_map as an index does`,
          );
        onFound?.();
        return { index };
      }
      if (!onFound || formatOf(start)) {
        onFound?.();
        for (const progress of held ?? []) options.onProgress?.(progress);
        held = undefined;
        options.signal?.throwIfAborted();
      }
      return { result: await reader.readFile(stream, bytes) };
    },
  );
  if ("result" in found) return found.result;
  const context = contextOf(operation, file);
  const folder = await folderAround(operation, file);
  if (folder) return reader.readShards(new Shards(operation, context, found.index, folder, options));
  throw new FormatError(
    `${context}: this is the index of a sharded checkpoint. Pass its path or URL, so that the shards can be found`,
  );
}
