// A safetensors file is the length of a header, that header as JSON, and the tensors' bytes with no gaps.
import { RawTensor } from "../../autograd/raw-tensor.js";
import { copyAs } from "../../autograd/unrecorded.js";
import { FormatError } from "../../core/errors.js";
import { Layout } from "../../core/layout.js";
import { Storage } from "../../core/storage.js";
import { showShape } from "../../core/show.js";
import { elementCount } from "../../core/rules/sizes.js";
import { type ByteStream, viewOf } from "../bytes/byte-stream.js";
import { inContext } from "../bytes/source.js";
import { isRecord } from "../../core/records.js";
import { showText } from "../../core/quote.js";
import { type ArrayHeader, readStorage } from "./elements.js";
import { parseNamed } from "./json.js";
import { type Pairing, readPairings, SCALED_KEY, SCALED_TYPE } from "./scaled-int8.js";
import { formatOf, recognize, SIGNATURE_BYTES, wrongFormat } from "./signature.js";
import { STORED_TYPES, WRITTEN_AS } from "./stored-types.js";

/** The limit that the format itself sets. */
export const MAX_HEADER_BYTES = 100_000_000;
export const METADATA = "__metadata__";

export interface SafetensorsEntry extends ArrayHeader {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  /** Set if it is the codes of a compact `int8` tensor. The shape and the type are then that tensor's. */
  readonly pairing?: Pairing;
  /** Set if it is the scales of such a tensor, and so no tensor of its own. */
  readonly isScales?: boolean;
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
  const { [SCALED_KEY]: pairings, ...others } = metadata;
  return { entries: pairings === undefined ? entries : paired(entries, pairings), metadata: others };
}

function paired(entries: readonly SafetensorsEntry[], text: string): SafetensorsEntry[] {
  const pairings = readPairings(text, new Map(entries.map((entry) => [entry.name, entry])));
  const scales = new Set(Array.from(pairings.values(), (pairing) => pairing.scales));
  return entries.map((entry) => {
    const pairing = pairings.get(entry.name);
    if (pairing === undefined) return { ...entry, isScales: scales.has(entry.name) };
    return { ...entry, shape: pairing.view?.shape ?? entry.shape, type: SCALED_TYPE, pairing };
  });
}

/** The entries that load as tensors. */
export function tensorEntries(entries: readonly SafetensorsEntry[]): SafetensorsEntry[] {
  return entries.filter(({ isScales }) => !isScales);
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

/** The elements of an entry or, if it is to be compact, its codes. */
function readEntry(stream: ByteStream, entry: SafetensorsEntry, keepsCompact: boolean): Promise<Storage> {
  const { pairing, type, start, end } = entry;
  if (pairing) return readStorage(stream, { ...entry, shape: [end - start], type: WRITTEN_AS.int8 }, true);
  if (keepsCompact && type?.encoding) return readStorage(stream, { ...entry, type: WRITTEN_AS.int16 }, true);
  return readStorage(stream, entry);
}

export async function readSafetensorsData(
  stream: ByteStream,
  entries: readonly SafetensorsEntry[],
  wanted: readonly SafetensorsEntry[],
  keepsCompact: boolean,
): Promise<[string, RawTensor][]> {
  const needed = new Set(wanted.flatMap(({ name, pairing }) => [name, pairing?.scales]));
  const read = new Map<string | undefined, Storage>();
  for (const entry of entries) {
    await inContext(showText(entry.name), async () => {
      if (needed.has(entry.name)) read.set(entry.name, await readEntry(stream, entry, keepsCompact));
      else await stream.skip(entry.end - entry.start, "the data");
    });
  }
  if (!(await stream.isAtEnd())) throw new FormatError(TRAILING_BYTES);
  return wanted.map(({ name, shape, type, pairing }) => {
    const [codes, view] = [read.get(name)!, pairing?.view];
    const layout = view ? new Layout(shape, view.strides, view.offset) : Layout.rowMajor(shape);
    const encoding = keepsCompact || pairing ? type?.encoding : undefined;
    const storage = encoding
      ? Storage.encoded({ encoding, codes, scales: read.get(pairing?.scales) })
      : codes;
    const tensor = new RawTensor(storage, layout);
    if (keepsCompact || !pairing) return [name, tensor];
    const widened = copyAs(tensor, "float32");
    tensor.dispose();
    return [name, widened];
  });
}
