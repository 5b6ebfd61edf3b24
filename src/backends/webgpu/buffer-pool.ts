/** A buffer that no run has wanted for this many runs is destroyed. */
const IDLE_RUNS = 8;
const SMALLEST_BYTES = 256;

interface Spare {
  readonly buffer: GPUBuffer;
  readonly since: number;
}

/** Buffers for one use. Work on a queue runs in order, so one can be reused as soon as its last use is encoded. */
export class BufferPool {
  /** Bytes that are taken. */
  usedBytes = 0;
  spareBytes = 0;
  private readonly spares = new Map<number, Spare[]>();
  private runs = 0;

  constructor(
    private readonly create: (bytes: number) => GPUBuffer,
    private readonly largest: number,
  ) {}

  /** There are four sizes to each doubling, so that a tensor that grows a little at a time finds a buffer. */
  take(bytes: number): GPUBuffer {
    const step = Math.max(SMALLEST_BYTES, 2 ** (Math.floor(Math.log2(bytes)) - 2));
    const size = Math.min(Math.ceil((bytes || 1) / step) * step, this.largest);
    const spare = this.spares.get(size)?.pop();
    if (spare !== undefined) this.spareBytes -= size;
    const buffer = spare?.buffer ?? this.create(size);
    this.usedBytes += size;
    return buffer;
  }

  giveBack(buffer: GPUBuffer): void {
    const { size } = buffer;
    this.usedBytes -= size;
    this.spareBytes += size;
    if (!this.spares.has(size)) this.spares.set(size, []);
    this.spares.get(size)?.push({ buffer, since: this.runs });
  }

  endRun(): void {
    this.dropSpares(++this.runs - IDLE_RUNS);
  }

  /** Destroys the spares that came back before a given run, or all of them. */
  dropSpares(before: number = Infinity): void {
    for (const [size, spares] of this.spares) {
      while (spares.length > 0 && spares[0].since < before) {
        spares.shift()?.buffer.destroy();
        this.spareBytes -= size;
      }
    }
  }
}
