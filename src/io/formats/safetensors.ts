// A safetensors file is the length of a header, that header as JSON, and the tensors' bytes with no gaps.
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { FormatError } from "../../core/errors.js";
import { showShape } from "../../core/show.js";
import { elementCount } from "../../core/rules/sizes.js";
import { type ByteStream, viewOf } from "../bytes/byte-stream.js";
import { inContext } from "../bytes/source.js";
import { isRecord } from "../../core/records.js";
import { showText } from "../../core/quote.js";
import { type ArrayHeader, readTensor, tensorBytes } from "./elements.js";
import { parseNamed } from "./json.js";
import { formatOf, recognize, SIGNATURE_BYTES, wrongFormat } from "./signature.js";
import { STORED_TYPES, WRITTEN_AS } from "./stored-types.js";

/** The limit that the format itself sets. */
export const MAX_HEADER_BYTES = 100_000_000;
const METADATA = "__metadata__";

export interface SafetensorsEntry extends ArrayHeader {
  readonly name: string;
  readonly start: number;
  readonly end: number;
}

export interface SafetensorsHeader {
  /** In the order of their data. */
  readonly entries: readonly SafetensorsEntry[];
  readonly metadata: Readonly<Record<string, string>>;
}

const TRAILING_BYTES = "more bytes follow the last tensor than the header accounts for";

export async function readSafetensorsHeader(
  stream: ByteStream,
  fileSize: number | undefined,
): Promise<SafetensorsHeader> {
  const start = await stream.peek(SIGNATURE_BYTES);
  if (formatOf(start) !== "safetensors" && recognize(start)) throw wrongFormat("a safetensors file", start);
  const length = viewOf(await stream.read(8, "the length of the header")).getBigUint64(0, true);
  if (length > MAX_HEADER_BYTES) {
    throw new FormatError(
      `the header claims ${length} bytes, beyond the limit of ${MAX_HEADER_BYTES}. Is this a safetensors file?`,
    );
  }
  const json = await stream.read(Number(length), "the header");
  const { [METADATA]: given, ...tensors } = parseNamed(json, "the header", 1);
  const metadata = given ?? {};
  if (!isTextRecord(metadata)) throw new FormatError(`${METADATA} must map names to strings`);
  const entries = Object.entries(tensors).map(([name, fields]) => parseEntry(name, fields));
  entries.sort((left, right) => left.start - right.start || left.end - right.end);
  const dataBytes = checkTiling(entries);
  if (fileSize !== undefined) {
    await stream.expect(dataBytes, "the data");
    if (stream.position + dataBytes < fileSize) throw new FormatError(TRAILING_BYTES);
  }
  return { entries, metadata };
}

export function isTextRecord(value: unknown): value is Record<string, string> {
  return isRecord(value) && Object.values(value).every((text) => typeof text === "string");
}

function isCounts(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((count) => Number.isSafeInteger(count) && count >= 0);
}

function parseEntry(name: string, fields: unknown): SafetensorsEntry {
  const fail = (problem: string): FormatError => new FormatError(`${showText(name)}: ${problem}`);
  const { dtype: typeCode, shape, data_offsets: offsets } = isRecord(fields) ? fields : {};
  if (typeof typeCode !== "string") throw fail("the header gives it no dtype");
  if (!isCounts(shape)) throw fail("its shape must be a list of whole numbers, from 0 to 2^53");
  if (!isCounts(offsets) || offsets.length !== 2 || offsets[0] > offsets[1]) {
    throw fail("its data_offsets must be a start and an end, in that order");
  }
  const [start, end] = offsets;
  const type = STORED_TYPES.find(({ safetensors }) => safetensors === typeCode);
  if (type && elementCount(shape) * type.bytes !== end - start) {
    const needed = `${typeCode} of shape ${showShape(shape.slice(0, 32))} needs ${elementCount(shape) * type.bytes} bytes`;
    throw fail(`${needed}, but its data_offsets span ${end - start}`);
  }
  return { name, shape: shape.map(Math.abs), typeCode, type, start, end };
}

/** Refuses tensors that overlap or leave a gap, and gives the size of all. */
function checkTiling(entries: readonly SafetensorsEntry[]): number {
  let reached = 0;
  for (const [index, { name, start, end }] of entries.entries()) {
    if (start < reached) {
      throw new FormatError(`the data of ${showText(entries[index - 1].name)} and ${showText(name)} overlap`);
    }
    if (start > reached) {
      throw new FormatError(
        `${start - reached} bytes before ${showText(name)} belong to no tensor: there is a gap`,
      );
    }
    reached = end;
  }
  return reached;
}

export async function readSafetensorsData(
  stream: ByteStream,
  entries: readonly SafetensorsEntry[],
  wanted: ReadonlySet<string>,
): Promise<[string, RawTensor][]> {
  const tensors: [string, RawTensor][] = [];
  for (const entry of entries) {
    await inContext(showText(entry.name), async () => {
      if (wanted.has(entry.name)) tensors.push([entry.name, await readTensor(stream, entry)]);
      else await stream.skip(entry.end - entry.start, "the data");
    });
  }
  if (!(await stream.isAtEnd())) throw new FormatError(TRAILING_BYTES);
  return tensors;
}

export function writeSafetensors(
  operation: string,
  tensors: readonly (readonly [string, RawTensor])[],
  metadata: Readonly<Record<string, string>> | undefined,
): Uint8Array[] {
  const width = (tensor: RawTensor): number => WRITTEN_AS[tensor.dtype].bytes;
  // With the widest types first, every tensor is aligned for readers that map the file into memory.
  const sorted = tensors.toSorted(([, left], [, right]) => width(right) - width(left));
  const fields: [string, unknown][] = metadata ? [[METADATA, metadata]] : [];
  let reached = 0;
  for (const [name, tensor] of sorted) {
    if (name === METADATA) throw new FormatError(`${operation}: the format reserves the name ${METADATA}`);
    const offsets = [reached, (reached += tensor.numel * width(tensor))];
    fields.push([
      name,
      { dtype: WRITTEN_AS[tensor.dtype].safetensors, shape: tensor.shape, data_offsets: offsets },
    ]);
  }
  const json = new TextEncoder().encode(JSON.stringify(Object.fromEntries(fields)));
  const length = Math.ceil(json.length / 8) * 8;
  if (length > MAX_HEADER_BYTES) {
    throw new FormatError(
      `${operation}: the header needs ${length} bytes, beyond the limit of ${MAX_HEADER_BYTES}`,
    );
  }
  const header = new Uint8Array(8 + length).fill(" ".charCodeAt(0));
  viewOf(header).setBigUint64(0, BigInt(length), true);
  header.set(json, 8);
  return [header, ...sorted.flatMap(([, tensor]) => tensorBytes(tensor))];
}
