// Where the results of native kernels live. A new typed array is zeroed and, if it is large, faulted in page by page,
// which takes longer than most kernels. So results are windows on a few large arrays, the slabs, and a window is
// reused as soon as its storage is released or the garbage collector has taken that.
import { ifAllowed } from "./address-space.js";
import { Collector } from "./collector.js";
import { Heap, type Span } from "./heap.js";

const CACHE_LINE = 64;
/** Untouched pages cost nothing. A larger result gets a slab of its own size. */
const SLAB_BYTES = 2 ** 26;
/** Outside this range, a result is an ordinary array. */
const SMALLEST_POOLED = 1024;
const LARGEST_POOLED = 2 ** 31;
/** Empty slabs are given back once the pool has been idle for this many milliseconds. */
const IDLE_TIME = 2000;

/** What the pool needs of the addon. */
export interface PoolSupport {
  /** Holds `object` weakly, in place of whatever had this ticket. */
  watch(ticket: number, object: object): void;
  wasCollected(ticket: number): number;
  /** Asks for large pages, and gives the first offset that starts a cache line. */
  preparePages(bytes: Uint8Array): number;
  releasePages(bytes: Uint8Array): void;
  /** Ends its threads and frees its scratch space, until they are next needed. */
  rest(): void;
}

interface Slab {
  readonly buffer: ArrayBuffer;
  readonly heap: Heap;
}

/** A part of a slab. It must not refer to its owner, which would then never be collected. */
export interface Block {
  readonly pool: Pool;
  readonly slab: Slab;
  readonly span: Span;
  readonly ticket: number;
}

/** The pool's part of the figures that `memoryUsage` reports. */
export const poolTotals = { capacity: 0, used: 0 };

export class Pool {
  private slabs: Slab[] = [];
  /** By ticket. */
  private readonly blocks: (Block | undefined)[] = [];
  private readonly spareTickets: number[] = [];
  private readonly collector = new Collector();
  private used = 0;
  private wasActive = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly addon: PoolSupport) {}

  /**
   * Memory with unspecified contents, until it is freed or `owner` is collected. Gives nothing if an ordinary array
   * should be tried instead.
   */
  allocate(owner: object, wanted: number): Block | undefined {
    if (wanted < SMALLEST_POOLED || wanted > LARGEST_POOLED) return undefined;
    const bytes = Math.ceil(wanted / CACHE_LINE) * CACHE_LINE;
    this.wasActive = true;
    // The global one may be a test runner's fake, or a page's.
    this.timer ??= process
      .getBuiltinModule("node:timers")
      .setTimeout(() => this.shrinkIfIdle(), IDLE_TIME)
      .unref();
    if (this.used + bytes > this.collector.limit) this.collect(bytes);
    const block = this.take(owner, bytes) ?? (this.addSlab(bytes) ? this.take(owner, bytes) : undefined);
    if (block !== undefined) return block;
    this.collect(bytes, true);
    return this.take(owner, bytes);
  }

  free({ slab, span, ticket }: Block): void {
    this.count(-span.bytes);
    slab.heap.free(span);
    this.blocks[ticket] = undefined;
    this.spareTickets.push(ticket);
  }

  private take(owner: object, bytes: number): Block | undefined {
    for (const slab of this.slabs) {
      const span = slab.heap.allocate(bytes);
      if (span === undefined) continue;
      const ticket = this.spareTickets.pop() ?? this.blocks.length;
      this.addon.watch(ticket, owner);
      this.count(bytes);
      return (this.blocks[ticket] = { pool: this, slab, span, ticket });
    }
    return undefined;
  }

  private count(bytes: number): void {
    this.used += bytes;
    poolTotals.used += bytes;
  }

  private collect(bytes: number, isUrgent?: boolean): void {
    const sweep = (): number => {
      for (const block of this.blocks) if (block && this.addon.wasCollected(block.ticket)) this.free(block);
      return this.used;
    };
    this.collector.makeRoom(bytes, sweep, isUrgent);
  }

  /** Tells whether the host had the memory. */
  private addSlab(least: number): boolean {
    // Any that are empty were too small.
    this.dropEmptySlabs();
    const size = Math.max(least, SLAB_BYTES);
    const bytes = ifAllowed(() => new Uint8Array(size + CACHE_LINE));
    if (bytes === undefined) return false;
    const heap = new Heap(this.addon.preparePages(bytes));
    heap.extend(size);
    this.slabs.push({ buffer: bytes.buffer, heap });
    poolTotals.capacity += size;
    return true;
  }

  private dropEmptySlabs(): void {
    this.slabs = this.slabs.filter(({ buffer, heap }) => {
      if (heap.freeAtEnd < heap.end - heap.start) return true;
      this.addon.releasePages(new Uint8Array(buffer));
      poolTotals.capacity -= heap.freeAtEnd;
      return false;
    });
  }

  private shrinkIfIdle(): void {
    if (this.wasActive) {
      this.wasActive = false;
      this.timer?.refresh();
      return;
    }
    this.timer = undefined;
    this.addon.rest();
    // One slab is kept, so that a program that computes now and then is spared all this.
    if (poolTotals.capacity <= SLAB_BYTES) return;
    this.collect(0);
    this.dropEmptySlabs();
  }
}
