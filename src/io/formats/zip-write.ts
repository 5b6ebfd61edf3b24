// fflate only deflates. Its own zipping stops at 4 GB and 65,535 members.
import CRC32 from "crc-32";
import { Deflate } from "fflate";
import { totalLength, viewOf } from "../bytes/byte-stream.js";
import * as zip from "./zip-layout.js";

/** A little-endian field: its width in bytes, and its value. */
type Field = readonly [width: 2 | 4 | 8, value: number];

const ZIP64_VERSION = 45;
/** The first of January 1980, so that equal contents give equal files. */
const DATE = (1 << 5) | 1;

function pack(...fields: Field[]): Uint8Array {
  const bytes = new Uint8Array(fields.reduce((sum, [width]) => sum + width, 0));
  const view = viewOf(bytes);
  let at = 0;
  for (const [width, value] of fields) {
    if (width === 2) view.setUint16(at, Math.min(value, zip.MAX_16), true);
    else if (width === 4) view.setUint32(at, Math.min(value, zip.MAX_32), true);
    else view.setBigUint64(at, BigInt(value), true);
    at += width;
  }
  return bytes;
}

function zip64Extra(values: readonly number[]): Uint8Array {
  return pack([2, zip.ZIP64_EXTRA_ID], [2, 8 * values.length], ...values.map((value): Field => [8, value]));
}

function deflate(parts: readonly Uint8Array[]): Uint8Array[] {
  const packed: Uint8Array[] = [];
  const deflater = new Deflate((chunk) => void packed.push(chunk));
  parts.forEach((part, index) => deflater.push(part, index === parts.length - 1));
  return packed;
}

/** An archive of named contents. It always has zip64 records, so that size makes no difference. */
export function writeZip(
  members: Iterable<readonly [name: string, contents: readonly Uint8Array[]]>,
  compress: boolean,
): Uint8Array[] {
  const body: Uint8Array[][] = [];
  const index: Uint8Array[][] = [];
  let position = 0;
  for (const [text, contents] of members) {
    const name = new TextEncoder().encode(text);
    const data = compress ? deflate(contents) : contents;
    const sizes = [totalLength(contents), totalLength(data)];
    const shared: Field[] = [
      [2, ZIP64_VERSION],
      [2, zip.UTF8_FLAG],
      [2, compress ? zip.DEFLATED : zip.STORED],
      [2, 0], // the time of day
      [2, DATE],
      [4, contents.reduce((checksum, part) => CRC32.buf(part, checksum) >>> 0, 0)],
      [4, zip.MAX_32], // both sizes are in the zip64 field
      [4, zip.MAX_32],
      [2, name.length],
    ];
    const localExtra = zip64Extra(sizes);
    const local = [
      pack([4, zip.LOCAL_HEADER.signature], ...shared, [2, localExtra.length]),
      name,
      localExtra,
      ...data,
    ];
    const extra = zip64Extra([...sizes, position]);
    const entry = pack(
      [4, zip.INDEX_ENTRY.signature],
      [2, ZIP64_VERSION],
      ...shared,
      [2, extra.length],
      [8, 0], // no comment, one disk and no attributes, in ten bytes
      [2, 0],
      [4, zip.MAX_32], // so is the position
    );
    body.push(local);
    index.push([entry, name, extra]);
    position += totalLength(local);
  }
  return [...body.flat(), ...index.flat(), ...endRecords(index.length, position, totalLength(index.flat()))];
}

function endRecords(count: number, start: number, size: number): Uint8Array[] {
  const end = pack([4, zip.END.signature], [4, 0], [2, count], [2, count], [4, size], [4, start], [2, 0]);
  // Readers know an empty archive by its starting with this record.
  if (count === 0) return [end];
  const wideEnd = pack(
    [4, zip.ZIP64_END.signature],
    [8, zip.ZIP64_END.bytes - 12],
    [2, ZIP64_VERSION],
    [2, ZIP64_VERSION],
    [8, 0], // disk numbers
    [8, count],
    [8, count],
    [8, size],
    [8, start],
  );
  return [wideEnd, pack([4, zip.ZIP64_LOCATOR.signature], [4, 0], [8, start + size], [4, 1]), end];
}
