import type { DType } from "../../../types/dtype.js";
import { calledOperation } from "../../core/caller.js";
import type { TypedArray } from "../../core/dtype.js";
import type { Encoding } from "../../core/encodings.js";
import type { Replica, Storage } from "../../core/storage.js";
import type { Device } from "./device.js";
import { bytesOnDevice, wordsOfCodes, writeStorage } from "./words.js";

const uncollected = new FinalizationRegistry<Resident>((resident) => resident.free());

/** A storage's place on a GPU. It holds the storage weakly, so that one which nobody disposes is still freed. */
export class Resident implements Replica {
  readonly dtype: DType;
  readonly length: number;
  readonly bytes: number;
  readonly encoding: Encoding | undefined;
  /** In words. */
  readonly scalesAt: number;
  isAhead = false;
  /** A result gets none until the run is encoded, and none at all if it never leaves a fused kernel. */
  buffer: GPUBuffer | undefined;
  isFreed = false;
  /** Set while the work that uses it has yet to be submitted. Its buffer must stay until then. */
  isQueued = false;
  /** Why its values are gone, if they are. */
  loss: string | undefined;
  /** What the host held when the run first wrote to it, until it is known that the run was carried out. */
  backup: TypedArray | undefined;
  /** The storage's version when both sides last agreed. */
  private version: number;
  /** Held strongly only during the run that made this. Most go with that run, and weak references are costly. */
  private owner: Storage | WeakRef<Storage>;

  constructor(
    readonly device: Device,
    storage: Storage,
  ) {
    this.dtype = storage.dtype;
    this.length = storage.length;
    this.bytes = bytesOnDevice(storage);
    this.encoding = storage.compact?.encoding;
    this.scalesAt = storage.compact ? wordsOfCodes(storage.compact.codes) : 0;
    this.version = storage.version;
    this.owner = storage;
    storage.replica?.free();
    storage.replica = this;
    device.residents.add(this);
  }

  /** The copy of `storage` on `device`, if it has one that is up to date. */
  static find(device: Device, { replica, version }: Storage): Resident | undefined {
    const isHere = replica instanceof Resident && replica.device === device && replica.loss === undefined;
    return isHere && (replica.isAhead || replica.version === version) ? replica : undefined;
  }

  /** For a storage whose values are neither on the host nor on the device that is asked for them. */
  static refuse(replica: Replica): never {
    if (replica instanceof Resident && replica.loss !== undefined) throw replica.refusal();
    throw new Error("This tensor is on another GPU. Bring it back with that one's read() first");
  }

  static upload(device: Device, storage: Storage): Resident {
    const resident = new Resident(device, storage);
    try {
      writeStorage(device.handle.queue, resident.furnished(), storage);
    } catch (error) {
      resident.free();
      throw error;
    }
    return resident;
  }

  get storage(): Storage | undefined {
    if (this.isFreed) return undefined;
    return this.owner instanceof WeakRef ? this.owner.deref() : this.owner;
  }

  /** Called once the work that uses it has been encoded, or given up. */
  dequeue(): void {
    this.isQueued = false;
    if (this.isFreed) return this.vacateBuffer();
    if (this.owner instanceof WeakRef) return;
    uncollected.register(this.owner, this, this);
    this.owner = new WeakRef(this.owner);
  }

  furnished(): GPUBuffer {
    return (this.buffer ??= this.device.tensors.take(this.bytes));
  }

  refusal(): Error {
    const operation = calledOperation();
    const opening = operation === undefined ? "This tensor" : `${operation}: this tensor`;
    if (this.loss !== undefined) return new Error(`${opening} has no values. ${this.loss}`);
    return new Error(
      this.isQueued
        ? `${opening} is queued on the GPU, and cannot be read until gpu.run ends. ` +
            "Return it from the function, or use await gpu.read(tensorsOrModule) afterwards"
        : `${opening} is on the GPU. Use it inside gpu.run, or bring it back with await gpu.read(tensorsOrModule)`,
    );
  }

  /** Gives the storage the values that are here. */
  handBack(elements: TypedArray): void {
    const { storage } = this;
    if (storage === undefined) return;
    storage.replaceElements(elements);
    this.isAhead = false;
    this.version = storage.version;
  }

  /** Gives up the values that are here. The storage loses them too, unless the host has them. */
  abandon(reason: string): void {
    if (this.backup !== undefined) this.handBack(this.backup);
    this.backup = undefined;
    this.isQueued = false;
    if (!this.isAhead) return this.free();
    this.loss = reason;
    this.vacateBuffer();
  }

  free(): void {
    const { storage } = this;
    if (storage?.replica === this) storage.replica = undefined;
    this.isFreed = true;
    if (this.owner instanceof WeakRef) uncollected.unregister(this);
    if (!this.isQueued) this.vacateBuffer();
  }

  vacateBuffer(): void {
    if (this.buffer !== undefined) this.device.tensors.giveBack(this.buffer);
    this.buffer = undefined;
    this.device.residents.delete(this);
  }
}
