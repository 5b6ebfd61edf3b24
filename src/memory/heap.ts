/** A run of addresses. Spans tile the heap, and no two free ones are neighbours. */
export class Span {
  declare address: number;
  declare bytes: number;
  declare isFree: boolean;
  declare below: Span | undefined;
  declare above: Span | undefined;
  /** Its place in its bin, while it is free. */
  declare slot: number;

  constructor(address: number, bytes: number, below: Span | undefined, above: Span | undefined) {
    this.address = address;
    this.bytes = bytes;
    this.isFree = false;
    this.below = below;
    this.above = above;
    this.slot = 0;
  }
}

/** How many spans of about the right size to try before taking a larger one. */
const CLOSE_FITS = 16;

function binOf(bytes: number): number {
  return 31 - Math.clz32(bytes);
}

/** Hands out addresses below 2^32. It only keeps the books, and never touches the memory itself. */
export class Heap {
  /** The first address past the heap. */
  end: number;
  private last: Span | undefined;
  /** Free spans by the logarithm of their size. The latest freed is reused first, while it is in cache. */
  private readonly bins: Span[][] = Array.from({ length: 32 }, () => []);

  constructor(readonly start: number) {
    this.end = start;
  }

  /** The free bytes at the end, which `extend` would add to. */
  get freeAtEnd(): number {
    return this.last?.isFree ? this.last.bytes : 0;
  }

  extend(bytes: number): void {
    const span = new Span(this.end, bytes, this.last, undefined);
    if (this.last !== undefined) this.last.above = span;
    this.last = span;
    this.end += bytes;
    this.free(span);
  }

  allocate(bytes: number): Span | undefined {
    const span = this.findFree(bytes);
    if (span === undefined) return undefined;
    this.unlist(span);
    if (span.bytes > bytes) {
      const rest = new Span(span.address + bytes, span.bytes - bytes, span, span.above);
      if (rest.above === undefined) this.last = rest;
      else rest.above.below = rest;
      span.above = rest;
      span.bytes = bytes;
      this.list(rest);
    }
    return span;
  }

  free(span: Span): void {
    const { below, above } = span;
    if (above?.isFree) {
      this.unlist(above);
      this.merge(span, above);
    }
    if (below?.isFree) {
      this.unlist(below);
      this.merge(below, span);
      this.list(below);
    } else this.list(span);
  }

  private findFree(bytes: number): Span | undefined {
    for (let index = binOf(bytes); index < this.bins.length; index++) {
      const bin = this.bins[index];
      for (let slot = bin.length - 1; slot >= 0 && slot >= bin.length - CLOSE_FITS; slot--) {
        if (bin[slot].bytes >= bytes) return bin[slot];
      }
    }
    return this.freeAtEnd >= bytes ? this.last : undefined;
  }

  private merge(lower: Span, upper: Span): void {
    lower.bytes += upper.bytes;
    lower.above = upper.above;
    if (upper.above === undefined) this.last = lower;
    else upper.above.below = lower;
  }

  private list(span: Span): void {
    span.isFree = true;
    span.slot = this.bins[binOf(span.bytes)].push(span) - 1;
  }

  private unlist(span: Span): void {
    const bin = this.bins[binOf(span.bytes)];
    const moved = bin[bin.length - 1];
    moved.slot = span.slot;
    bin[span.slot] = moved;
    bin.pop();
    span.isFree = false;
  }
}
