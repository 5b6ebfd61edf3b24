// The files of a sharded checkpoint. They are read one at a time, each straight into its tensors.
import { FormatError } from "../core/errors.js";
import { showNames, showText } from "../core/quote.js";
import { ByteStream } from "./bytes/byte-stream.js";
import type { Folder } from "./bytes/node-files.js";
import { type LoadOptions, type Progress, withSource } from "./bytes/source.js";
import type { ShardIndex } from "./formats/safetensors-index.js";
import {
  readSafetensorsHeader,
  type SafetensorsEntry,
  type SafetensorsHeader,
  tensorEntries,
} from "./formats/safetensors.js";

export interface Shard extends SafetensorsHeader {
  /** As the index names it. */
  readonly file: string;
  /** The entries that were asked for. A shard may hold others, even ones that the index finds elsewhere. */
  readonly chosen: readonly SafetensorsEntry[];
  /** In bytes, according to its header. */
  readonly size: number;
}

export function isAbsent(error: unknown): boolean {
  const code = typeof error === "object" && error !== null && "code" in error ? error.code : undefined;
  return code === "ENOENT" || code === "ENOTDIR";
}

export class Shards {
  constructor(
    private readonly operation: string,
    /** How a message about the index starts. */
    readonly context: string,
    readonly index: ShardIndex,
    private readonly folder: Folder,
    private readonly options: LoadOptions,
  ) {}

  /** The shards that hold `names`, from their headers alone, so that a fault shows before any long read. */
  async readHeaders(names: Iterable<string>): Promise<Shard[]> {
    const namesIn = new Map<string, Set<string>>();
    const wanted = new Set(names);
    for (const [name, file] of this.index.shardOf) {
      if (wanted.has(name)) namesIn.set(file, (namesIn.get(file) ?? new Set<string>()).add(name));
    }
    const shards: Shard[] = [];
    for (const [file, listed] of [...namesIn].sort(([left], [right]) => (left < right ? -1 : 1))) {
      shards.push(
        await this.open(file, undefined, async (stream, header) => {
          const chosen = tensorEntries(header.entries.filter(({ name }) => listed.delete(name)));
          if (listed.size > 0)
            throw new FormatError(`the shard lacks ${showNames([...listed])}, which the index says it holds`);
          return { ...header, file, chosen, size: stream.position + (header.entries.at(-1)?.end ?? 0) };
        }),
      );
    }
    return shards;
  }

  /** Calls `read` at the start of each shard's data, and reports progress through them all. */
  async readData<Result>(
    shards: readonly Shard[],
    read: (stream: ByteStream, shard: Shard) => Promise<Result>,
  ): Promise<Result[]> {
    const { onProgress } = this.options;
    const total = shards.reduce((sum, { size }) => sum + size, 0);
    const results: Result[] = [];
    let done = 0;
    for (const shard of shards) {
      const report = ({ loaded }: Progress): void =>
        onProgress?.({ loaded: done + Math.min(loaded, shard.size), total });
      results.push(
        await this.open(shard.file, report, async (stream, { entries }) => {
          if (JSON.stringify(entries) === JSON.stringify(shard.entries)) return read(stream, shard);
          throw new FormatError("the shard changed while the checkpoint was being read");
        }),
      );
      done += shard.size;
    }
    if (shards.length === 0) this.reportEnd(0);
    return results;
  }

  reportEnd(total: number): void {
    this.options.onProgress?.({ loaded: total, total });
  }

  private async open<Result>(
    file: string,
    onProgress: LoadOptions["onProgress"],
    read: (stream: ByteStream, header: SafetensorsHeader) => Promise<Result>,
  ): Promise<Result> {
    const fault = (problem: string): string => `${this.context}: the shard ${showText(file)} ${problem}`;
    const leadsOutside = await this.folder.leadsOutside(file).catch((cause: unknown) => {
      throw isAbsent(cause) ? new FormatError(fault("is missing"), { cause }) : cause;
    });
    if (leadsOutside) throw new FormatError(fault("is a link to a file outside the index's folder"));
    const options = { signal: this.options.signal, onProgress };
    return withSource(this.operation, this.folder.file(file), options, async (bytes) => {
      const stream = new ByteStream(bytes);
      return read(stream, await readSafetensorsHeader(stream, bytes.size));
    });
  }
}
