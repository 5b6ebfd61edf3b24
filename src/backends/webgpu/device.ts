// What lasts as long as a WebGPU device: its buffers, its pipelines, and the copies of storages that it holds.
import { BufferPool } from "./buffer-pool.js";
import type { Resident } from "./resident.js";
import { linkProgram } from "./wgsl/link.js";

// The standard's flags, which are not globals in Node.
const [MAP_READ, COPY_SOURCE, COPY_TARGET, UNIFORM, STORAGE] = [0x1, 0x4, 0x8, 0x40, 0x80];
const COMPUTE_STAGE = 0x4;

/** How many 32-bit parameters a shader can be given. */
export const MOST_WORDS = 1024;
export const STATUS_BYTES = 8;

/** Shaders index with an `i32`, and some add a little to an index before they test it. */
const LARGEST_BUFFER = 2 ** 31 - 2 ** 20;

const MOST_GROUPS_CACHED = 8192;

export interface Pipeline {
  readonly program: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
  /** Those with the same signature can share a bind group. */
  readonly signature: string;
}

export class Device {
  /** The most bytes that one storage can take. */
  readonly largestBytes: number;
  /** How many storages one shader can use. */
  readonly mostBindings: number;
  readonly tensors: BufferPool;
  readonly parameters: BufferPool;
  readonly downloads: BufferPool;
  /** Of the bindings that all shaders share: the parameters, and the status in which a check reports a fault. */
  readonly commonLayout: GPUBindGroupLayout;
  readonly status: GPUBuffer;
  readonly residents: Set<Resident> = new Set();
  readonly totals: { dispatches: number; submissions: number } = { dispatches: 0, submissions: 0 };
  /** Counts the buffers and pipelines made, since only making one can fail. */
  creations = 0;
  /** What happened, once it can no longer be used. */
  ending: string | undefined;
  private readonly pipelines = new Map<string, Pipeline>();
  private readonly groups = new Map<string, GPUBindGroup>();
  private readonly serials = new WeakMap<GPUBuffer, number>();

  constructor(readonly handle: GPUDevice) {
    const { limits } = handle;
    const largest = Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize, LARGEST_BUFFER);
    this.largestBytes = largest - (largest % 4);
    this.mostBindings = limits.maxStorageBuffersPerShaderStage - 1;
    this.tensors = this.poolFor(STORAGE | COPY_SOURCE | COPY_TARGET);
    this.parameters = this.poolFor(UNIFORM | COPY_TARGET);
    this.downloads = this.poolFor(MAP_READ | COPY_TARGET);
    this.status = handle.createBuffer({ size: STATUS_BYTES, usage: STORAGE | COPY_SOURCE | COPY_TARGET });
    this.commonLayout = this.layoutOf([{ type: "uniform", hasDynamicOffset: true }, { type: "storage" }]);
    void handle.lost.then(({ message }) => this.end(`The GPU was lost (${message || "no reason given"})`));
  }

  get pools(): readonly BufferPool[] {
    return [this.tensors, this.parameters, this.downloads];
  }

  /** `writes` tells, for each storage that `source` binds, whether it writes to it. */
  pipelineFor(source: string, writes: readonly boolean[]): Pipeline {
    const known = this.pipelines.get(source);
    if (known !== undefined) return known;
    const { handle } = this;
    const layout = this.layoutOf(writes.map((does) => ({ type: does ? "storage" : "read-only-storage" })));
    const program = handle.createComputePipeline({
      layout: handle.createPipelineLayout({ bindGroupLayouts: [this.commonLayout, layout] }),
      compute: { module: handle.createShaderModule({ code: linkProgram(source) }) },
    });
    this.creations++;
    const pipeline = { program, layout, signature: writes.map(Number).join("") };
    this.pipelines.set(source, pipeline);
    return pipeline;
  }

  groupOf(layout: GPUBindGroupLayout, resources: readonly GPUBufferBinding[]): GPUBindGroup {
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    return this.handle.createBindGroup({ layout, entries });
  }

  /** Layers and steps repeat, and so do the pooled buffers that they get. */
  cachedGroupOf({ layout, signature }: Pipeline, buffers: readonly GPUBuffer[]): GPUBindGroup {
    let key = signature;
    for (const buffer of buffers) key += ` ${this.serials.get(buffer)}`;
    const known = this.groups.get(key);
    if (known !== undefined) return known;
    if (this.groups.size === MOST_GROUPS_CACHED) this.groups.clear();
    const group = this.groupOf(
      layout,
      buffers.map((buffer) => ({ buffer })),
    );
    this.groups.set(key, group);
    return group;
  }

  /** After a failure, any of these may be invalid. */
  dropCaches(): void {
    this.pipelines.clear();
    this.groups.clear();
    for (const pool of this.pools) pool.dropSpares();
  }

  end(ending: string): void {
    if (this.ending !== undefined) return;
    this.ending = ending;
    for (const resident of this.residents) resident.abandon(ending);
    this.dropCaches();
    this.handle.destroy();
  }

  private layoutOf(buffers: readonly GPUBufferBindingLayout[]): GPUBindGroupLayout {
    const entries = buffers.map((buffer, binding) => ({ binding, visibility: COMPUTE_STAGE, buffer }));
    return this.handle.createBindGroupLayout({ entries });
  }

  private poolFor(usage: number): BufferPool {
    return new BufferPool((size) => {
      const buffer = this.handle.createBuffer({ size, usage });
      this.serials.set(buffer, this.creations++);
      return buffer;
    }, this.largestBytes);
  }
}
