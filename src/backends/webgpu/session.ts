// The runs of one device. They take turns, so that each starts from what the last one really left.
import type { Storage } from "../../core/storage.js";
import type { Device } from "./device.js";
import { Resident } from "./resident.js";
import { recordOn } from "./routing.js";
import { Submission } from "./submit.js";
import { isTaping, Tape } from "./tape.js";

export class Session {
  /** Settles when the last turn that was asked for has ended. */
  private lastTurn: Promise<unknown> | undefined;
  /** For each first upload, how many more runs have used it than have not. */
  private readonly credits = new Map<Resident, number>();
  private readonly evicted = new WeakSet<Storage>();

  constructor(readonly device: Device) {}

  /** Starts `work` at once if the device is idle, and otherwise when all earlier work has ended. */
  inTurn<Result>(operation: string, work: () => Promise<Result>): Promise<Result> {
    const start = async (): Promise<Result> => {
      const { ending } = this.device;
      if (ending !== undefined) throw new Error(`${operation}: ${ending}. Call requestGpu() for another`);
      return work();
    };
    const result = this.lastTurn === undefined ? start() : this.lastTurn.then(start);
    const end = (): void => {
      if (this.lastTurn === turn) this.lastTurn = undefined;
    };
    const turn: Promise<unknown> = (this.lastTurn = result.then(end, end));
    return result;
  }

  /** Queues the kernels that `compute` calls, and brings back the storages that it gives. */
  async run(compute: () => Iterable<Storage>): Promise<void> {
    const tape = new Tape(this.device);
    const submission = new Submission(tape);
    let wanted: Resident[] = [];
    try {
      wanted = this.aheadAmong(recordOn(tape, compute));
    } finally {
      // As on the CPU, what came before an error is done. A check that fails there came first, and is the one to report.
      await submission.carryOut(wanted).finally(() => this.evictIdleUploads(tape));
    }
    for (const resident of wanted) if (tape.born.has(resident)) resident.free();
  }

  async read(storages: Iterable<Storage>): Promise<void> {
    const wanted = this.aheadAmong(storages);
    if (wanted.length > 0) await new Submission(new Tape(this.device)).carryOut(wanted);
  }

  holds(storage: Storage): boolean {
    return Resident.find(this.device, storage) !== undefined;
  }

  /** Every storage whose values are only here. */
  storagesAhead(): Storage[] {
    return [...this.device.residents].flatMap(({ isAhead, storage }) =>
      isAhead && storage ? [storage] : [],
    );
  }

  private aheadAmong(storages: Iterable<Storage>): Resident[] {
    return [...new Set(storages)].flatMap((storage) => {
      if (!storage.replica?.isAhead) return [];
      return [Resident.find(this.device, storage) ?? Resident.refuse(storage.replica)];
    });
  }

  /**
   * A batch that nobody disposes would stay until the garbage collector found it. So an upload is dropped once as many
   * runs have passed it over as have used it. If it then comes back, it stays.
   */
  private evictIdleUploads({ used, uploaded }: Tape): void {
    for (const resident of uploaded) {
      const { storage } = resident;
      if (storage !== undefined && !this.evicted.has(storage)) this.credits.set(resident, 0);
    }
    for (const [resident, credit] of this.credits) {
      const { storage, isAhead } = resident;
      if (storage === undefined || isAhead) this.credits.delete(resident);
      else if (used.has(resident)) this.credits.set(resident, credit + 1);
      else if (credit > 1) this.credits.set(resident, credit - 1);
      else {
        this.evicted.add(storage);
        resident.free();
      }
    }
  }
}

export function checkOutsideRun(operation: string): void {
  if (isTaping())
    throw new Error(`${operation}: it cannot be called inside gpu.run. Call it after that has ended`);
}
