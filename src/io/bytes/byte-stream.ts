import { FormatError } from "../../core/errors.js";

/** Bytes from anywhere. */
export interface ByteSource {
  /** Known only if the source can be read at any position. Otherwise it is read once, from its start. */
  readonly size: number | undefined;
  /** A chunk may be overwritten as soon as the next one is asked for. */
  chunks(start: number, end: number): AsyncGenerator<Uint8Array, void>;
}

/** A source of unknown size must deliver this share of what a header claims before room is made for all. */
const PROVEN_SHARE = 1 / 16;

const NOTHING = new Uint8Array(0);

/** Reads a source from front to back, in pieces of exact sizes. */
export class ByteStream {
  position: number = 0;
  private iterator: AsyncGenerator<Uint8Array, void>;
  private current: Uint8Array = NOTHING;
  /** Chunks that were read ahead, last first. */
  private ahead: Uint8Array[] = [];

  constructor(private readonly source: ByteSource) {
    this.iterator = source.chunks(0, source.size ?? Infinity);
  }

  /** The next `count` bytes, or all that are left, without using them up. */
  async peek(count: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(Math.min(count, await this.readAhead(count)));
    let filled = 0;
    for (const chunk of this.ahead.toReversed()) {
      const part = chunk.subarray(0, bytes.length - filled);
      bytes.set(part, filled);
      filled += part.length;
    }
    return bytes;
  }

  /** Refuses a claim of `count` more bytes that is already known to be false. Call it before allocating. */
  async expect(count: number, what: string): Promise<void> {
    if (this.source.size !== undefined) {
      const left = this.source.size - this.position;
      if (count > left) throw cutShort(what, count, left);
      return;
    }
    const proof = Math.floor(count * PROVEN_SHARE);
    const left = await this.readAhead(proof);
    if (left < proof) throw cutShort(what, count, left);
  }

  async read(count: number, what: string): Promise<Uint8Array> {
    await this.expect(count, what);
    const bytes = new Uint8Array(count);
    const filled = await this.fill(bytes);
    if (filled < count) throw cutShort(what, count, filled);
    return bytes;
  }

  /** Gives the number of bytes written, which is short only at the end of the source. */
  fill(target: Uint8Array): Promise<number> {
    return this.advance(target.length, target);
  }

  async skip(count: number, what: string): Promise<void> {
    const { size } = this.source;
    if (size === undefined) {
      const skipped = await this.advance(count);
      if (skipped < count) throw cutShort(what, count, skipped);
      return;
    }
    await this.expect(count, what);
    this.position += count;
    this.current = NOTHING;
    this.ahead = [];
    this.iterator = this.source.chunks(this.position, size);
  }

  async isAtEnd(): Promise<boolean> {
    return (await this.readAhead(1)) === 0;
  }

  /** All that is unread, as a source that takes over from this stream. */
  rest(): ByteSource {
    const { current, ahead, iterator } = this;
    return {
      size: undefined,
      async *chunks() {
        yield* [current, ...ahead.toReversed()];
        yield* iterator;
      },
    };
  }

  private async advance(count: number, target?: Uint8Array): Promise<number> {
    let done = 0;
    while (done < count) {
      if (this.current.length === 0) {
        const next = this.ahead.pop() ?? (await this.iterator.next()).value;
        if (!next) break;
        this.current = next;
      }
      const part = this.current.subarray(0, count - done);
      target?.set(part, done);
      done += part.length;
      this.current = this.current.subarray(part.length);
    }
    this.position += done;
    return done;
  }

  /** Holds at least `count` unread bytes in `ahead`, if there are so many, and tells how many it holds. */
  private async readAhead(count: number): Promise<number> {
    const chunks = [this.current, ...this.ahead.reverse()].filter((chunk) => chunk.length > 0);
    let held = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    while (held < count) {
      // The source may be about to overwrite the chunk that it gave last.
      const last = chunks.pop();
      if (last) chunks.push(new Uint8Array(last));
      const { value } = await this.iterator.next();
      if (!value) break;
      chunks.push(value);
      held += value.length;
    }
    this.current = NOTHING;
    this.ahead = chunks.reverse();
    return held;
  }
}

export function cutShort(what: string, needed: number, left: number): FormatError {
  return new FormatError(`the file is truncated: ${what} needs ${needed} bytes, but only ${left} are left`);
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function totalLength(parts: readonly Uint8Array[]): number {
  return parts.reduce((sum, part) => sum + part.length, 0);
}

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(totalLength(parts));
  let position = 0;
  for (const part of parts) {
    joined.set(part, position);
    position += part.length;
  }
  return joined;
}
