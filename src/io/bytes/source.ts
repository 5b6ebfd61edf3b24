import { FormatError } from "../../core/errors.js";
import { showValue } from "../../core/show.js";
import type { ByteSource } from "./byte-stream.js";
import { isOnDisk, openFile } from "./node-files.js";
import { inMemory, seekable } from "./seekable.js";

/**
 * Where a file comes from. A string is a URL if it starts with `http:`, `https:`, `blob:`, `data:` or `file:`.
 * Any other string is a path in Node, and a URL relative to the page in a browser.
 */
export type Source = string | URL | Blob | Response | ArrayBufferLike | ArrayBufferView;

/** How far a load has come. */
export interface Progress {
  /** The bytes read so far. */
  readonly loaded: number;
  /** The size of the file, unless a server has not told it. The last report always has it. */
  readonly total: number | undefined;
}

/** Options for everything that reads a file. */
export interface LoadOptions {
  /** Called after each chunk, and last with `loaded` equal to `total`. */
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  /** Stops the load, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
}

export const LOAD_OPTIONS: readonly string[] = ["onProgress", "signal"];

interface Opened extends ByteSource {
  /** What a server says that the size is. It may count compressed bytes, so it only serves progress. */
  readonly announcedSize?: number | undefined;
  close?(): Promise<void>;
}

/** Opens a source for `read` and closes it afterwards. A `FormatError` gains the operation and the file's name. */
export function withSource<Result>(
  operation: string,
  source: Source,
  options: LoadOptions | undefined,
  read: (bytes: ByteSource) => Promise<Result>,
): Promise<Result> {
  const { onProgress, signal } = readLoadOptions(operation, options);
  return inContext(contextOf(operation, source), async () => {
    signal?.throwIfAborted();
    const opened = await open(operation, source, signal);
    let loaded = 0;
    try {
      const result = await read({
        size: opened.size,
        async *chunks(start, end) {
          for await (const chunk of opened.chunks(start, end)) {
            // The index of a zip file may be read twice.
            loaded = Math.min(loaded + chunk.length, opened.size ?? Infinity);
            const total = opened.size ?? opened.announcedSize;
            onProgress?.({ loaded, total: total !== undefined && total >= loaded ? total : undefined });
            signal?.throwIfAborted();
            yield chunk;
          }
        },
      });
      const total = opened.size ?? loaded;
      onProgress?.({ loaded: total, total });
      return result;
    } finally {
      await opened.close?.();
    }
  });
}

export function readLoadOptions(operation: string, options: LoadOptions | undefined): LoadOptions {
  const { onProgress, signal } = options ?? {};
  if (onProgress === undefined || typeof onProgress === "function") return { onProgress, signal };
  throw new TypeError(`${operation}: onProgress is a function; got ${showValue(onProgress)}`);
}

/** How a message about a source starts. */
export function contextOf(operation: string, source: Source): string {
  const name = nameOf(source);
  return name ? `${operation}: ${name}` : operation;
}

/** Puts `context` before the message of any `FormatError` from `read`. */
export async function inContext<Result>(context: string, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw new FormatError(`${context}: ${error.message}`, "cause" in error ? { cause: error.cause } : {});
  }
}

// Classes are told by their tags, since `instanceof` fails on values from another realm or from a polyfill.
function hasTag(value: unknown, ...tags: string[]): boolean {
  return tags.includes(Object.prototype.toString.call(value).slice("[object ".length, -1));
}

export const isLocation = (value: unknown): value is string | URL =>
  typeof value === "string" || hasTag(value, "URL");
const isBlob = (value: unknown): value is Blob | File => hasTag(value, "Blob", "File");
const isResponse = (value: unknown): value is Response => hasTag(value, "Response");
const isBuffer = (value: unknown): value is ArrayBufferLike =>
  hasTag(value, "ArrayBuffer", "SharedArrayBuffer");

function nameOf(source: Source): string {
  if (isBlob(source)) return "name" in source ? source.name : "";
  const location = isResponse(source) ? source.url : isLocation(source) ? String(source) : "";
  if (/^data:/i.test(location)) return "";
  // Passwords and signed queries must not end up in logs.
  return /^https?:/i.test(location) ? location.replace(/[?#].*/s, "").replace(/\/\/[^/]*@/, "//") : location;
}

async function open(operation: string, source: Source, signal: AbortSignal | undefined): Promise<Opened> {
  if (ArrayBuffer.isView(source)) {
    return inMemory([new Uint8Array(source.buffer, source.byteOffset, source.byteLength)]);
  }
  if (isBuffer(source)) return inMemory([new Uint8Array(source)]);
  if (isResponse(source)) return openResponse(operation, source, signal);
  if (isBlob(source)) {
    return seekable(source.size, async (position, count) => {
      return new Uint8Array(await source.slice(position, position + count).arrayBuffer());
    });
  }
  if (!isLocation(source) || source === "") {
    const hint = hasTag(source, "Promise") ? ", a promise. Await it first" : "";
    throw new TypeError(
      `${operation}: a source is a path, URL, Blob, Response or bytes; got ${showValue(source)}${hint}`,
    );
  }
  if (isOnDisk(source)) return openFile(operation, source);
  const response = await fetch(source, { signal: signal ?? null }).catch(
    failed("the request failed", signal),
  );
  return openResponse(operation, response, signal);
}

async function openResponse(
  operation: string,
  response: Response,
  signal: AbortSignal | undefined,
): Promise<Opened> {
  if (!response.ok) {
    response.body?.cancel().catch(() => {});
    throw new FormatError(`the server answered HTTP ${response.status} ${response.statusText}`.trim());
  }
  if (response.bodyUsed) throw new TypeError(`${operation}: the body of this Response has already been read`);
  if (!response.body) return inMemory([]);
  const reader = response.body.getReader();
  // Not awaited: cancelling a cloned response does not settle until its twin is read.
  const cancel = (): void => void reader.cancel().catch(() => {});
  signal?.addEventListener("abort", cancel);
  return {
    size: undefined,
    announcedSize: Number(response.headers.get("content-length")) || undefined,
    async *chunks() {
      for (;;) {
        const { value } = await reader.read().catch(failed("the download broke off", signal));
        signal?.throwIfAborted();
        if (!value) return;
        yield value;
      }
    },
    async close() {
      signal?.removeEventListener("abort", cancel);
      cancel();
    },
  };
}

function failed(what: string, signal: AbortSignal | undefined): (cause: unknown) => never {
  return (cause) => {
    signal?.throwIfAborted();
    // Node's own message is only "fetch failed", with the reason beneath it.
    const reason = cause instanceof Error && cause.cause instanceof Error ? ` (${cause.cause.message})` : "";
    throw new FormatError(what + reason, { cause });
  };
}
