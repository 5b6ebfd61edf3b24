// Carries out a tape as one submission, reads results back, and settles what a failure leaves behind.
import { type Device, MOST_WORDS, STATUS_BYTES } from "./device.js";
import { fuseSteps } from "./fusion.js";
import type { Resident } from "./resident.js";
import type { Launch } from "./shader.js";
import type { Tape } from "./tape.js";
import { elementsOfWords } from "./words.js";

const READ_MODE = 0x1;
/** The standard's limit on each axis of a dispatch. */
const MOST_GROUPS = 65535;
/** Parameters start at multiples of 256 bytes. */
const WORD_ALIGNMENT = 64;
/** A launch reports a fault under this number less its position, so the largest report is the first fault. */
const FIRST_KEY = 2 ** 31 - 1;

const ERROR_KINDS: readonly GPUErrorFilter[] = ["validation", "internal", "out-of-memory"];

/** Catches the device's errors from now until the function that it gives is called. That gives the one to report. */
function watchErrors({ handle }: Device): () => Promise<Error | undefined> {
  for (const kind of ERROR_KINDS) handle.pushErrorScope(kind);
  return async () => {
    const [memory, internal, validation] = await Promise.all(ERROR_KINDS.map(() => handle.popErrorScope()));
    // Whatever uses a buffer that could not be made is invalid too, so this comes first.
    if (memory) {
      const advice = "Free tensors with dispose(), use noGrad, or run a smaller batch";
      return new RangeError(`The GPU is out of memory, and none of this run's work was done. ${advice}`);
    }
    const other = internal ?? validation;
    return other
      ? new Error(`The GPU refused this run, and none of its work was done: ${other.message}`)
      : undefined;
  };
}

/** Gives the words of all the launches, and where those of each start. */
function packParameters(launches: readonly Launch[]): { words: Int32Array<ArrayBuffer>; starts: number[] } {
  let end = 0;
  const starts = launches.map(({ words }) => {
    const start = end;
    end += WORD_ALIGNMENT * Math.ceil(words.length / WORD_ALIGNMENT);
    return start;
  });
  const words = new Int32Array(end + MOST_WORDS);
  let followsCheck = false;
  launches.forEach((launch, position) => {
    words.set(launch.words, starts[position]);
    words.set([Number(followsCheck), FIRST_KEY - position], starts[position]);
    followsCheck ||= launch.refusal !== undefined;
  });
  return { words, starts };
}

export class Submission {
  private readonly device: Device;
  private readonly creationsBefore: number;
  private readonly collectErrors: () => Promise<Error | undefined>;
  private launches: readonly Launch[] = [];
  private parameters: GPUBuffer | undefined;
  private status: GPUBuffer | undefined;
  private readonly downloads = new Map<Resident, GPUBuffer>();

  /** Made before anything is put on `tape`, since uploads start at once. */
  constructor(private readonly tape: Tape) {
    this.device = tape.device;
    this.creationsBefore = this.device.creations;
    this.collectErrors = watchErrors(this.device);
  }

  /** Does the work, and brings `wanted` back to the host. */
  async carryOut(wanted: readonly Resident[]): Promise<void> {
    const { device, tape } = this;
    try {
      await this.submit(wanted);
      for (const resident of tape.used) resident.backup = undefined;
      const [key, bits] = this.status ? new Int32Array(this.status.getMappedRange(), 0, 2) : [0, 0];
      if (key !== 0) throw this.settleFault(FIRST_KEY - key, bits);
      for (const [resident, buffer] of this.downloads) {
        resident.handBack(elementsOfWords(buffer.getMappedRange(), resident.dtype, resident.length));
      }
    } finally {
      this.releaseBuffers();
      for (const pool of device.pools) pool.endRun();
    }
  }

  /** Returns once the results can be read. If it throws, no storage has been changed, or else the device has ended. */
  private async submit(wanted: readonly Resident[]): Promise<void> {
    const { device } = this;
    let commands: GPUCommandBuffer | undefined;
    let failure: unknown;
    try {
      commands = this.encode(wanted);
    } catch (error) {
      failure = error;
    }
    const errors = this.collectErrors();
    // With nothing new there can be no error, and waiting would cost a trip to the browser's GPU process.
    if (failure !== undefined || device.creations !== this.creationsBefore)
      failure = (await errors) ?? failure;
    if (failure === undefined && commands !== undefined && device.ending === undefined) {
      device.handle.queue.submit([commands]);
      device.totals.submissions++;
      device.totals.dispatches += this.launches.length;
      const mappings = this.mappable().map((buffer) => buffer.mapAsync(READ_MODE));
      const [refused, ...mapped] = await Promise.allSettled([errors, ...mappings]);
      if (refused.status === "fulfilled") failure = refused.value;
      const broken = mapped.find((outcome) => outcome.status === "rejected");
      // The work may or may not have been done, so nothing on the device can be trusted.
      if (failure === undefined && broken) device.end(`The GPU was lost (${String(broken.reason?.message)})`);
    }
    if (device.ending !== undefined) throw new Error(`${device.ending} before this run ended`);
    if (failure === undefined) return;
    this.undo();
    throw failure;
  }

  private encode(wanted: readonly Resident[]): GPUCommandBuffer {
    const { device, tape } = this;
    const encoder = device.handle.createCommandEncoder();
    this.launches = fuseSteps(tape);
    encoder.clearBuffer(device.status);
    if (this.launches.length > 0) this.encodeLaunches(encoder);
    const copied = (source: GPUBuffer, bytes: number): GPUBuffer => {
      const target = device.downloads.take(bytes);
      encoder.copyBufferToBuffer(source, 0, target, 0, bytes);
      return target;
    };
    this.status = copied(device.status, STATUS_BYTES);
    for (const resident of wanted) this.downloads.set(resident, copied(resident.furnished(), resident.bytes));
    for (const resident of tape.used) resident.dequeue();
    return encoder.finish();
  }

  private encodeLaunches(encoder: GPUCommandEncoder): void {
    const { device, launches } = this;
    const { handle } = device;
    const { words, starts } = packParameters(launches);
    if (words.byteLength > device.largestBytes) {
      throw new RangeError(`One run cannot hold ${launches.length} kernels. Split it into several`);
    }
    this.parameters = device.parameters.take(words.byteLength);
    handle.queue.writeBuffer(this.parameters, 0, words);
    const common = device.groupOf(device.commonLayout, [
      { buffer: this.parameters, size: 4 * MOST_WORDS },
      { buffer: device.status },
    ]);
    const lastUses = new Map(launches.flatMap((launch) => launch.residents.map((each) => [each, launch])));
    const pass = encoder.beginComputePass();
    launches.forEach((launch, position) => {
      const { source, residents, writes, groups } = launch;
      const pipeline = device.pipelineFor(source, writes);
      const buffers = residents.map((resident) => resident.furnished());
      pass.setPipeline(pipeline.program);
      pass.setBindGroup(0, common, [4 * starts[position]]);
      pass.setBindGroup(1, device.cachedGroupOf(pipeline, buffers));
      const rows = Math.ceil(groups / MOST_GROUPS);
      pass.dispatchWorkgroups(Math.ceil(groups / rows), rows);
      for (const each of residents) if (each.isFreed && lastUses.get(each) === launch) each.vacateBuffer();
    });
    pass.end();
  }

  /** After a run that the device would not take, of whose new buffers any may be invalid. */
  private undo(): void {
    const { used, born, uploaded } = this.tape;
    for (const resident of used) {
      resident.dequeue();
      if (born.has(resident) || uploaded.has(resident) || resident.backup) {
        resident.abandon("It was made by a gpu.run that the GPU could not carry out");
      }
    }
    this.releaseBuffers();
    this.device.dropCaches();
  }

  /** From a failed check on, nothing was changed in place, and what was computed anew is not to be trusted. */
  private settleFault(position: number, bits: number): Error | undefined {
    const { born, resumable } = this.tape;
    const error = this.launches[position].refusal?.(bits);
    this.launches.slice(position).forEach(({ residents, writes }, later) => {
      residents.forEach((resident, binding) => {
        const isSpoilt = later === 0 || (born.has(resident) && !resumable.has(resident));
        if (writes[binding] && isSpoilt)
          resident.abandon(`It comes from a gpu.run that failed: ${error?.message}`);
      });
    });
    return error;
  }

  private mappable(): GPUBuffer[] {
    return [...(this.status ? [this.status] : []), ...this.downloads.values()];
  }

  private releaseBuffers(): void {
    const { device } = this;
    for (const buffer of this.mappable()) {
      if (buffer.mapState === "mapped") buffer.unmap();
      device.downloads.giveBack(buffer);
    }
    if (this.parameters) device.parameters.giveBack(this.parameters);
    this.downloads.clear();
    this.status = this.parameters = undefined;
    if (device.ending !== undefined) device.dropCaches();
  }
}
