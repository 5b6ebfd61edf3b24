// The work of one run, in order. Nothing is encoded until the run's function has returned: only then is it known which
// results were temporaries, and so what can be fused and which buffers can be shared.
import type { DType } from "../../../types/dtype.js";
import type { Layout } from "../../core/layout.js";
import type { Storage } from "../../core/storage.js";
import type { Operand } from "../kernels.js";
import type { Device } from "./device.js";
import type { MapStep } from "./fusion.js";
import { Resident } from "./resident.js";
import type { Launch } from "./shader.js";

/** An operand as it was when its kernel was called. It is in a resident, or else is a constant. */
export interface Source {
  readonly dtype: DType;
  readonly layout: Layout;
  readonly resident: Resident | undefined;
  readonly constant: number;
}

export interface Target extends Source {
  readonly resident: Resident;
  /** Whether there are no earlier values that a failed check would have to spare. */
  readonly isFresh: boolean;
}

export class Tape {
  readonly steps: (Launch | MapStep)[] = [];
  readonly used: Set<Resident> = new Set();
  readonly uploaded: Set<Resident> = new Set();
  /** Those whose first values come from this run. */
  readonly born: Set<Resident> = new Set();
  /** Those of `born` that are still of use if a failed check skips their updates: an optimizer's new state. */
  readonly resumable: Set<Resident> = new Set();

  constructor(readonly device: Device) {}

  source({ storage, layout }: Operand): Source {
    const { dtype, constant } = storage;
    if (constant !== undefined) return { dtype, layout, resident: undefined, constant: Number(constant) };
    return { dtype, layout, resident: this.residentOf(storage), constant: 0 };
  }

  target({ storage, layout }: Operand): Target {
    const isRenewed = this.isLost(storage) && layout.numel === storage.length;
    const isFresh = storage.isUntouched || isRenewed;
    const resident = isFresh ? this.queued(new Resident(this.device, storage)) : this.residentOf(storage);
    if (isFresh) this.born.add(resident);
    else if (!resident.isAhead) resident.backup = storage.elements().slice();
    resident.isAhead = true;
    storage.replaceElements(undefined);
    return { dtype: storage.dtype, layout, resident, constant: 0, isFresh };
  }

  private isLost({ replica }: Storage): boolean {
    return replica instanceof Resident && replica.loss !== undefined;
  }

  private residentOf(storage: Storage): Resident {
    const known = Resident.find(this.device, storage);
    if (known !== undefined) return this.queued(known);
    if (storage.replica?.isAhead) Resident.refuse(storage.replica);
    const resident = Resident.upload(this.device, storage);
    this.uploaded.add(resident);
    return this.queued(resident);
  }

  private queued(resident: Resident): Resident {
    resident.isQueued = true;
    this.used.add(resident);
    return resident;
  }
}

let open: Tape | undefined;

export function isTaping(): boolean {
  return open !== undefined;
}

/** The tape of the run whose function is being called. */
export function openTape(): Tape {
  if (open === undefined) throw new Error("A GPU kernel was called outside gpu.run");
  return open;
}

export function withTape<Result>(tape: Tape, compute: () => Result): Result {
  open = tape;
  try {
    return compute();
  } finally {
    open = undefined;
  }
}
