// Node's modules are asked for at run time, never imported, so that bundlers have nothing to resolve.
import { FormatError } from "../../core/errors.js";
import { showValue } from "../../core/show.js";
import type { ByteSource } from "./byte-stream.js";
import { LARGEST_CHUNK, seekable } from "./seekable.js";

/** A folder, on disk or on a server. */
export interface Folder {
  /** The path or URL of a file in it, from a relative path that has no `..`. */
  file(name: string): string;
  /** Whether that file is a link to somewhere else. */
  leadsOutside(name: string): Promise<boolean>;
}

type Files = typeof import("node:fs/promises");

/** Whether a location is opened as a file, and not fetched. */
export function isOnDisk(location: string | URL): boolean {
  return (
    typeof globalThis.process?.versions?.node === "string" && !/^(https?|blob|data):/i.test(String(location))
  );
}

function files(operation: string, otherwise: string): Files {
  const found = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (found) return found;
  throw new TypeError(`${operation}: paths need Node 20.16 or later (22.3 on Node 22). ${otherwise}`);
}

/** A path, from a path or a `file:` URL. */
function toPath(location: string | URL): string {
  const text = String(location);
  return /^file:\/\//i.test(text) ? process.getBuiltinModule("node:url").fileURLToPath(text) : text;
}

/** The folder that a path is, or else the one that it is in. */
export async function folderOnDisk(
  operation: string,
  location: string | URL,
): Promise<Folder & { readonly isItself: boolean }> {
  const fs = files(operation, "Pass a URL, a Blob or bytes");
  const paths = process.getBuiltinModule("node:path");
  const given = toPath(location);
  const isItself = (await fs.stat(given)).isDirectory();
  const folder = isItself ? given : paths.dirname(given);
  return {
    isItself,
    file: (name) => paths.join(folder, name),
    async leadsOutside(name) {
      const target = await fs.realpath(paths.join(folder, name));
      // Hugging Face's cache is a folder of links into one other folder, and the file that was given is one too.
      const homes = [await fs.realpath(folder), paths.dirname(await fs.realpath(given))];
      return !target.startsWith(paths.join(homes[0], paths.sep)) && paths.dirname(target) !== homes[1];
    },
  };
}

export async function openFile(
  operation: string,
  location: string | URL,
): Promise<ByteSource & { close(): Promise<void> }> {
  const file = await files(operation, "Pass a URL, a Blob or bytes").open(toPath(location), "r");
  const close = (): Promise<void> => file.close();
  let buffer = new Uint8Array(0);
  const readAt = async (position: number | null, count: number): Promise<Uint8Array> => {
    if (buffer.length < count) buffer = new Uint8Array(count);
    return buffer.subarray(0, (await file.read(buffer, 0, count, position)).bytesRead);
  };
  const status = await file.stat();
  if (status.isFile()) return { ...seekable(status.size, readAt), close };
  return {
    size: undefined,
    close,
    // A pipe, such as /dev/stdin.
    async *chunks() {
      if (status.isDirectory()) throw new FormatError("this is a folder, not a file");
      for (let chunk; (chunk = await readAt(null, LARGEST_CHUNK)).length > 0;) yield chunk;
    },
  };
}

/** Writes beside the target and then renames, so that the target is always either the old file or the new. */
export async function writeAtomically(
  operation: string,
  location: string | URL,
  parts: readonly Uint8Array[],
): Promise<void> {
  const fs = files(operation, `Use ${operation.replace("save", "encode")} to get the bytes`);
  const paths = process.getBuiltinModule("node:path");
  const given = toPath(location);
  // Writing through a link must replace the file that it points to, not the link.
  const target = await fs.realpath(given).catch(() => given);
  const old = await fs.stat(target).catch(() => undefined);
  if (old && !old.isFile()) throw new TypeError(`${operation}: ${given} exists and is not an ordinary file`);
  // A rename would get past the file's own write protection.
  if (old) await fs.access(target, fs.constants.W_OK);
  const folder = paths.dirname(target);
  await fs.access(folder);
  const temporary = paths.join(folder, `.shapewise-${crypto.randomUUID()}.tmp`);
  const file = await fs.open(temporary, "wx", old?.mode);
  try {
    try {
      if (old) await file.chmod(old.mode);
      for (const part of parts) await file.writeFile(part);
      await file.sync();
    } finally {
      await file.close();
    }
    await fs.rename(temporary, target);
  } catch (error) {
    await fs.rm(temporary, { force: true });
    throw error;
  }
}

/** A caller's place to save to. */
export function checkDestination(operation: string, location: unknown): void {
  const isText = typeof location === "string" || location instanceof URL;
  if (isText && location !== "" && !/^(?!file:)[a-z]{2,}:\/\//i.test(String(location))) return;
  throw new TypeError(
    `${operation}: the first argument is a path or a file: URL; got ${showValue(location)}`,
  );
}
