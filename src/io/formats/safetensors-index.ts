// The index of a sharded checkpoint is JSON whose `weight_map` gives the file that holds each tensor.
import { FormatError } from "../../core/errors.js";
import { showText } from "../../core/quote.js";
import { isRecord } from "../../core/records.js";
import type { ByteStream } from "../bytes/byte-stream.js";
import { staysInside } from "../bytes/folder.js";
import { parseNamed } from "./json.js";
import { isTextRecord, MAX_HEADER_BYTES } from "./safetensors.js";

export interface ShardIndex {
  /** The file of each tensor, relative to the index. */
  readonly shardOf: ReadonlyMap<string, string>;
  readonly metadata: Readonly<Record<string, string>>;
}

/** Undefined for JSON that is no index. */
export async function readShardIndex(stream: ByteStream): Promise<ShardIndex | undefined> {
  const json = await stream.peek(MAX_HEADER_BYTES + 1);
  if (json.length > MAX_HEADER_BYTES) {
    throw new FormatError(`this JSON file is beyond the limit for an index, ${MAX_HEADER_BYTES} bytes`);
  }
  const { weight_map: files, metadata } = parseNamed(json, "the index", 2);
  if (files === undefined) return undefined;
  if (!isTextRecord(files))
    throw new FormatError("weight_map must map the names of tensors to those of files");
  const outside = Object.values(files).find((file) => !staysInside(file));
  if (outside !== undefined) {
    throw new FormatError(`the index names ${showText(outside)}, which is not a file inside its folder`);
  }
  const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  const facts = Object.entries(isRecord(metadata) ? metadata : {}).map(([key, value]) => [
    key,
    asText(value),
  ]);
  return { shardOf: new Map(Object.entries(files)), metadata: Object.fromEntries(facts) };
}
