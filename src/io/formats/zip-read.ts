// fflate only inflates. Its unzipSync needs the whole archive in one array, and accepts a corrupt member.
import CRC32 from "crc-32";
import { Inflate } from "fflate";
import { FormatError } from "../../core/errors.js";
import { type ByteSource, viewOf } from "../bytes/byte-stream.js";
import { readByteRange, type Seekable } from "../bytes/seekable.js";
import { showText } from "../../core/quote.js";
import * as zip from "./zip-layout.js";

const MAX_INDEX_BYTES = 100_000_000;
/** Deflate cannot shrink anything by more than this factor. */
const MAX_RATIO = 1032;
/** Compressed bytes are fed this many at a time, which bounds what one step can put out. */
const INFLATE_STEP = 2 ** 15;

export interface ZipMember {
  readonly name: string;
  readonly flags: number;
  readonly method: number;
  readonly checksum: number;
  readonly packedSize: number;
  readonly size: number;
  readonly start: number;
  /** Where the next member, or the index, starts. */
  readonly limit: number;
}

const damaged = (what: string): FormatError => new FormatError(`the zip archive is damaged: ${what}`);
const getUint64 = (view: DataView, at: number): number => Number(view.getBigUint64(at, true));

/** The members, in the order of their data. */
export async function readZipIndex(source: Seekable): Promise<ZipMember[]> {
  const { start, size, count } = await locateIndex(source);
  if (size > MAX_INDEX_BYTES) {
    throw new FormatError(`the zip index claims ${size} bytes, beyond the limit of ${MAX_INDEX_BYTES}`);
  }
  const members = parseIndex(await readByteRange(source, start, start + size));
  // Some writers let a 16-bit count wrap around.
  if ((members.length - count) % 2 ** 16 !== 0)
    throw damaged(`its index lists ${members.length} of ${count} members`);
  members.sort((left, right) => left.start - right.start);
  return members.map((member, index) => {
    const limit = members[index + 1]?.start ?? start;
    if (member.start + zip.LOCAL_HEADER.bytes + member.packedSize > Math.min(limit, start))
      throw overlap(member);
    return { ...member, limit };
  });
}

function overlap({ name }: { name: string }): FormatError {
  return damaged(`${showText(name)} overlaps what follows it`);
}

async function locateIndex(source: Seekable): Promise<{ start: number; size: number; count: number }> {
  const longestTail = zip.ZIP64_LOCATOR.bytes + zip.END.bytes + zip.MAX_16;
  const tail = viewOf(await readByteRange(source, Math.max(0, source.size - longestTail), source.size));
  let end = tail.byteLength - zip.END.bytes;
  while (end >= 0 && tail.getUint32(end, true) !== zip.END.signature) end--;
  if (end < 0)
    throw new FormatError("the file is truncated: the index at the end of the zip archive is missing");
  const locator = end - zip.ZIP64_LOCATOR.bytes;
  if (locator < 0 || tail.getUint32(locator, true) !== zip.ZIP64_LOCATOR.signature) {
    const size = tail.getUint32(end + 12, true);
    const start = tail.getUint32(end + 16, true);
    if (start + size !== source.size - tail.byteLength + end)
      throw damaged("its index is not where it should be");
    return { size, start, count: tail.getUint16(end + 10, true) };
  }
  const at = getUint64(tail, locator + 8);
  if (at + zip.ZIP64_END.bytes > source.size)
    throw damaged("its zip64 record lies beyond the end of the file");
  const record = viewOf(await readByteRange(source, at, at + zip.ZIP64_END.bytes));
  const [size, start] = [getUint64(record, 40), getUint64(record, 48)];
  if (record.getUint32(0, true) !== zip.ZIP64_END.signature || start + size !== at) {
    throw damaged("its index is not where it should be");
  }
  return { size, start, count: getUint64(record, 32) };
}

function parseIndex(bytes: Uint8Array): Omit<ZipMember, "limit">[] {
  const view = viewOf(bytes);
  const members: Omit<ZipMember, "limit">[] = [];
  for (let at = 0; at < bytes.length;) {
    const nameAt = at + zip.INDEX_ENTRY.bytes;
    if (nameAt > bytes.length || view.getUint32(at, true) !== zip.INDEX_ENTRY.signature) {
      throw damaged("its index is unreadable");
    }
    const extraAt = nameAt + view.getUint16(at + 28, true);
    const commentAt = extraAt + view.getUint16(at + 30, true);
    const next = commentAt + view.getUint16(at + 32, true);
    if (next > bytes.length) throw damaged("its index is unreadable");
    const wide = zip64Values(viewOf(bytes.subarray(extraAt, commentAt)));
    const [size, packedSize, start] = [24, 20, 42].map((field) => {
      const value = view.getUint32(at + field, true);
      return value === zip.MAX_32 ? (wide.shift() ?? value) : value;
    });
    members.push({
      name: decodeName(bytes.subarray(nameAt, extraAt)),
      flags: view.getUint16(at + 8, true),
      method: view.getUint16(at + 10, true),
      checksum: view.getUint32(at + 16, true),
      size,
      packedSize,
      start,
    });
    at = next;
  }
  return members;
}

function decodeName(bytes: Uint8Array): string {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

function zip64Values(extra: DataView): number[] {
  for (let at = 0; at + 4 <= extra.byteLength; at += 4 + extra.getUint16(at + 2, true)) {
    if (extra.getUint16(at, true) !== zip.ZIP64_EXTRA_ID) continue;
    const length = Math.min(extra.getUint16(at + 2, true), extra.byteLength - at - 4);
    return Array.from({ length: length >> 3 }, (_, index) => getUint64(extra, at + 4 + 8 * index));
  }
  return [];
}

/** A member's contents. Its size and checksum are verified when it is read to its end. */
export async function openMember(source: Seekable, member: ZipMember): Promise<ByteSource> {
  const { method, size, packedSize } = member;
  if (member.flags & zip.ENCRYPTED_FLAG) throw new FormatError("encrypted archives are not supported");
  if (method !== zip.STORED && method !== zip.DEFLATED) {
    throw new FormatError(`zip compression method ${method} is not supported, only stored and deflated`);
  }
  if (method === zip.STORED ? size !== packedSize : size > packedSize * MAX_RATIO) {
    throw damaged(`${packedSize} bytes cannot unpack to the ${size} that it claims`);
  }
  const nameAt = member.start + zip.LOCAL_HEADER.bytes;
  const header = viewOf(await readByteRange(source, member.start, nameAt));
  if (header.getUint32(0, true) !== zip.LOCAL_HEADER.signature) throw damaged("a member's header is missing");
  const extraAt = nameAt + header.getUint16(26, true);
  const dataAt = extraAt + header.getUint16(28, true);
  if (dataAt + packedSize > member.limit) throw overlap(member);
  if (decodeName(await readByteRange(source, nameAt, extraAt)) !== member.name) {
    throw damaged("its index and the member disagree on the name");
  }
  return {
    size: undefined,
    async *chunks() {
      const packed = source.chunks(dataAt, dataAt + packedSize);
      let [length, checksum] = [0, 0];
      for await (const chunk of method === zip.STORED ? packed : inflate(packed)) {
        length += chunk.length;
        if (length > size) throw damaged(`more than the ${size} bytes that it claims were unpacked`);
        checksum = CRC32.buf(chunk, checksum) >>> 0;
        yield chunk;
      }
      if (length < size) throw damaged(`${length} bytes were unpacked, not the ${size} that it claims`);
      if (checksum !== member.checksum) throw damaged("the checksum does not match");
    },
  };
}

async function* inflate(packed: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array, void> {
  const ready: Uint8Array[] = [];
  const inflater = new Inflate((chunk) => void ready.push(chunk));
  for await (const chunk of packed) {
    for (let at = 0; at < chunk.length; at += INFLATE_STEP) {
      try {
        // A copy, since fflate holds on to what it has not yet used.
        inflater.push(new Uint8Array(chunk.subarray(at, at + INFLATE_STEP)));
      } catch (cause) {
        throw new FormatError("the zip archive is damaged: the compressed data is invalid", { cause });
      }
      yield* ready.splice(0);
    }
  }
}
