import { FormatError } from "../../core/errors.js";
import { type ByteSource, totalLength } from "./byte-stream.js";

/** A source that can be read at any position. */
export interface Seekable extends ByteSource {
  readonly size: number;
}

// Reads start small, since only a header may be wanted, and grow to spread their cost.
const FIRST_CHUNK = 2 ** 12;
export const LARGEST_CHUNK: number = 2 ** 22;

/** A source from a function that gives between 1 and `count` bytes at a position. */
export function seekable(
  size: number,
  readAt: (position: number, count: number) => Uint8Array | Promise<Uint8Array>,
): Seekable {
  return {
    size,
    async *chunks(start, end) {
      for (let position = start, count = FIRST_CHUNK; position < end;) {
        const chunk = await readAt(position, Math.min(count, end - position));
        if (chunk.length === 0) throw new FormatError("the file was truncated while it was being read");
        yield chunk;
        position += chunk.length;
        count = Math.min(count * 4, LARGEST_CHUNK);
      }
    },
  };
}

/** Bytes that are already in memory, in one piece or several. */
export function inMemory(parts: readonly Uint8Array[]): Seekable {
  let index = 0;
  let partStart = 0;
  return seekable(totalLength(parts), (position, count) => {
    while (position < partStart) partStart -= parts[--index].length;
    while (position >= partStart + parts[index].length) partStart += parts[index++].length;
    return parts[index].subarray(position - partStart, position - partStart + count);
  });
}

/** The source itself if it can seek, and otherwise a copy of all of it. */
export async function makeSeekable(source: ByteSource): Promise<Seekable> {
  const { size } = source;
  if (size !== undefined) return { ...source, size };
  const parts: Uint8Array[] = [];
  for await (const chunk of source.chunks(0, Infinity)) parts.push(new Uint8Array(chunk));
  return inMemory(parts);
}

/** The bytes from `start` to `end`, which the caller has checked to lie within the source. */
export async function readByteRange(source: Seekable, start: number, end: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(end - start);
  let filled = 0;
  for await (const chunk of source.chunks(start, end)) {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return bytes;
}
