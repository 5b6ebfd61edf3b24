// WebAssembly can only compute on its own memory, which the garbage collector does not manage. So that memory
// is used as a cache. Storage that a kernel needs moves in, and the least recently used moves out to ordinary
// typed arrays, where the collector finds whatever nobody disposed. The cache widens only when much of what
// it evicts comes back, which is to say for live data and never for garbage.
import { Heap, type Span } from "./heap.js";

const MEGABYTE = 2 ** 20;
export const PAGE_BYTES = 65536;
const CACHE_LINE = 64;
/** Vector loads may run this far past the end of a storage. */
const OVERREAD = 256;
/** Growing interrupts every thread, so it is done in large steps. Untouched pages cost nothing. */
const GROWTH_STEP = 16 * MEGABYTE;
const FIRST_BUDGET = 64 * MEGABYTE;
/**
 * Tenants up to this size queue apart, and only so many stay. A lease keeps several objects from the collector, so a
 * budget full of tiny ones would hold far more memory outside the arena than in it.
 */
const TINY_BYTES = 4096;
const MOST_TINY_TENANTS = 512;
/** The budget grows once more than this share of the evicted bytes comes back. */
const TOLERATED_RETURNS = 1 / 8;

/** What the arena needs of a storage. */
export interface Tenant {
  readonly bytes: number;
  readonly lease: Lease | undefined;
  readonly wasEvicted: boolean;
  moveIn(lease: Lease): void;
  /** Copies the elements out and ends the lease. If that throws, nothing has changed. */
  moveOut(): void;
  /** Called when a kernel uses it while it is already resident. */
  reused(): void;
}

/** A tenant's place in the arena, and in the queue for eviction. */
export class Lease {
  declare readonly arena: Arena;
  declare readonly tenant: Tenant;
  declare readonly span: Span;
  /** The last call of `place` that asked for it. */
  declare round: number;
  declare older: Lease | undefined;
  declare newer: Lease | undefined;

  constructor(arena: Arena, tenant: Tenant, span: Span) {
    this.arena = arena;
    this.tenant = tenant;
    this.span = span;
    this.round = 0;
    this.older = undefined;
    this.newer = undefined;
  }
}

/** Leases from the least recently used to the most. */
class Queue {
  length = 0;
  oldest: Lease | undefined;
  private newest: Lease | undefined;

  add(lease: Lease): void {
    lease.older = this.newest;
    lease.newer = undefined;
    if (this.newest === undefined) this.oldest = lease;
    else this.newest.newer = lease;
    this.newest = lease;
    this.length++;
  }

  remove(lease: Lease): void {
    const { older, newer } = lease;
    if (older === undefined) this.oldest = newer;
    else older.newer = newer;
    if (newer === undefined) this.newest = older;
    else newer.older = older;
    // A dead lease that the collector has not reached yet must not keep its neighbours alive.
    lease.older = lease.newer = undefined;
    this.length--;
  }
}

/** The arena's part of the figures that `memoryUsage` reports. */
export const arenaTotals = { capacity: 0, used: 0, evictions: 0 };

function leasedBytes(tenant: Tenant): number {
  return Math.ceil((tenant.bytes || 1) / CACHE_LINE) * CACHE_LINE;
}

export class Arena {
  /** The memory's buffer, which is slow to ask for and changes when it grows. */
  buffer: ArrayBufferLike;
  private heap!: Heap;
  private ceiling = 0;
  /** How many bytes stay resident before eviction starts. */
  private budget = 0;
  /** Bytes that came back, less the tolerated share of those that left. */
  private pressure = 0;
  private used = 0;
  private round = 0;
  private readonly tiny = new Queue();
  private readonly others = new Queue();

  /** Manages the addresses of `memory` from `start` up to `end`, growing it as they are needed. */
  constructor(
    private readonly memory: WebAssembly.Memory,
    start: number,
    end: number,
  ) {
    this.buffer = memory.buffer;
    this.reset(start, end);
  }

  /** The most bytes that can be resident at once. */
  get limit(): number {
    return this.ceiling - this.heap.start;
  }

  /** Evicts everything and starts afresh on another range of addresses. */
  reset(start: number, end: number, budget: number = FIRST_BUDGET): void {
    this.evictAll();
    if (this.heap !== undefined) arenaTotals.capacity -= this.heap.end - this.heap.start;
    this.heap = new Heap(start);
    this.ceiling = end - OVERREAD;
    this.budget = budget;
    this.pressure = 0;
  }

  /**
   * Makes all of `tenants` resident at once, until the next call. Gives false if they cannot fit together.
   */
  place(tenants: readonly Tenant[]): boolean {
    this.round++;
    let needed = 0;
    let isAnyAbsent = false;
    for (let index = 0; index < tenants.length; index++) {
      const tenant = tenants[index];
      if (tenants.indexOf(tenant) < index) continue;
      needed += leasedBytes(tenant);
      if (tenant.lease === undefined) isAnyAbsent = true;
      else {
        this.queueOf(tenant.lease).remove(tenant.lease);
        this.enqueue(tenant.lease);
        tenant.reused();
      }
    }
    if (!isAnyAbsent) return true;
    if (needed > this.limit) return false;
    // With no room to spare, the next small operation would evict one of these large operands.
    this.budget = Math.max(this.budget, needed + Math.min(needed / 4, FIRST_BUDGET));
    if (this.admitAll(tenants)) return true;
    if (needed > this.limit) return false;
    // There is room in all, but the operands that were already resident split it into smaller pieces.
    this.evictAll();
    return this.admitAll(tenants);
  }

  /** Frees a tenant's addresses. */
  end(lease: Lease): void {
    this.queueOf(lease).remove(lease);
    this.used -= lease.span.bytes;
    arenaTotals.used -= lease.span.bytes;
    this.heap.free(lease.span);
  }

  private admitAll(tenants: readonly Tenant[]): boolean {
    for (const tenant of tenants) {
      if (tenant.lease !== undefined) continue;
      const bytes = leasedBytes(tenant);
      // A tiny tenant that is crowded out by others says nothing about the budget.
      if (bytes <= TINY_BYTES && this.tiny.length >= MOST_TINY_TENANTS) this.evictFrom(this.tiny);
      else if (tenant.wasEvicted) this.noteReturn(bytes);
      const span = this.makeRoom(bytes);
      if (span === undefined) return false;
      const lease = new Lease(this, tenant, span);
      this.enqueue(lease);
      this.used += bytes;
      arenaTotals.used += bytes;
      tenant.moveIn(lease);
    }
    return true;
  }

  private noteReturn(bytes: number): void {
    this.pressure += bytes;
    if (this.pressure <= 0) return;
    this.budget = Math.min(this.limit, this.budget + this.pressure);
    this.pressure = 0;
  }

  private makeRoom(bytes: number): Span | undefined {
    while (this.used + bytes > this.budget && this.evictOldest());
    // Half the budget again is allowed for gaps. Beyond that, growing is the last resort.
    const comfortableEnd = this.heap.start + 1.5 * this.budget;
    for (;;) {
      const span = this.heap.allocate(bytes);
      if (span !== undefined) return span;
      if (!this.grow(bytes, comfortableEnd) && !this.evictOldest() && !this.grow(bytes, Infinity)) {
        return undefined;
      }
    }
  }

  /** Extends the heap until `bytes` fit at its end, unless that would take it past `furthest`. */
  private grow(bytes: number, furthest: number): boolean {
    const { heap } = this;
    const extra = bytes - heap.freeAtEnd;
    if (heap.end + extra > Math.min(furthest, this.ceiling)) return false;
    const reach = heap.end + extra + OVERREAD;
    if (reach > this.buffer.byteLength) {
      const target = Math.min(reach + GROWTH_STEP, this.ceiling + OVERREAD);
      try {
        this.memory.grow(Math.ceil((target - this.buffer.byteLength) / PAGE_BYTES));
      } catch {
        // The host has no more to give. Larger operands go through in chunks from now on.
        this.ceiling = Math.max(heap.end, this.buffer.byteLength - OVERREAD);
        return false;
      }
      this.buffer = this.memory.buffer;
    }
    heap.extend(extra);
    arenaTotals.capacity += extra;
    return true;
  }

  /** Gives false if nothing is left but the operands being placed. */
  private evictOldest(): boolean {
    return this.evictFrom(this.others) || this.evictFrom(this.tiny);
  }

  private evictFrom({ oldest: lease }: Queue): boolean {
    if (lease === undefined || lease.round === this.round) return false;
    const { bytes } = lease.span;
    lease.tenant.moveOut();
    arenaTotals.evictions++;
    // The floor keeps a long run of garbage from hiding a working set that starts to thrash later.
    this.pressure = Math.max(this.pressure - bytes * TOLERATED_RETURNS, -this.budget / 2);
    return true;
  }

  private evictAll(): void {
    this.round++;
    while (this.evictOldest());
  }

  private enqueue(lease: Lease): void {
    lease.round = this.round;
    this.queueOf(lease).add(lease);
  }

  private queueOf({ span }: Lease): Queue {
    return span.bytes <= TINY_BYTES ? this.tiny : this.others;
  }
}
