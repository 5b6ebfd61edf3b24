// An .npz file is a zip archive of .npy files.
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { FormatError } from "../../core/errors.js";
import { showShape } from "../../core/show.js";
import { elementCount } from "../../core/rules/sizes.js";
import { type ByteSource, ByteStream, cutShort } from "../bytes/byte-stream.js";
import { makeSeekable, readByteRange, type Seekable } from "../bytes/seekable.js";
import { inContext } from "../bytes/source.js";
import { showNames, showText } from "../../core/quote.js";
import type { ArrayHeader } from "./elements.js";
import { readNpyData, readNpyHeader, writeNpy } from "./npy.js";
import { formatOf, PICKLE_REFUSAL, SIGNATURE_BYTES, wrongFormat } from "./signature.js";
import { MAX_16 } from "./zip-layout.js";
import { openMember, readZipIndex, type ZipMember } from "./zip-read.js";
import { writeZip } from "./zip-write.js";

const SUFFIX = ".npy";

export interface NpzEntry {
  readHeader(): Promise<ArrayHeader & { readonly bytes: number }>;
  readTensor(): Promise<RawTensor>;
}

/** The arrays of an archive by name, none of them read yet. */
export async function openNpz(bytes: ByteSource): Promise<Map<string, NpzEntry>> {
  const source = await makeSeekable(bytes);
  const start = await readByteRange(source, 0, Math.min(SIGNATURE_BYTES, source.size));
  if (formatOf(start) !== "npz") throw wrongFormat("an .npz file", start);
  const members = (await readZipIndex(source)).filter(({ name, size }) => !name.endsWith("/") || size > 0);
  // Checked by name first, since a checkpoint has a member for each tensor.
  const hasPickle = members.some(({ name }) => /(^|\/)data\.pkl$/.test(name));
  if (hasPickle && !members.some(({ name }) => name.endsWith(SUFFIX))) {
    throw new FormatError(`this PyTorch checkpoint ${PICKLE_REFUSAL}`);
  }
  const entries = new Map<string, NpzEntry>();
  for (const member of members) {
    if (await isOtherFile(source, member)) continue;
    const name = member.name.endsWith(SUFFIX) ? member.name.slice(0, -SUFFIX.length) : member.name;
    if (entries.has(name)) throw new FormatError(`two arrays are named ${showText(name)}`);
    const withHeader = <Result>(read: (stream: ByteStream, header: ArrayHeader) => Promise<Result>) =>
      inContext(showText(name), async () => {
        const stream = new ByteStream(await openMember(source, member));
        const header = await readNpyHeader(stream);
        checkDataSize(header, member.size - stream.position);
        return read(stream, header);
      });
    entries.set(name, {
      readHeader: () =>
        withHeader(async (stream, header) => ({ ...header, bytes: member.size - stream.position })),
      readTensor: () => withHeader(readNpyData),
    });
  }
  if (entries.size === 0 && members.length > 0) {
    throw new FormatError(
      `the zip archive holds no array, only ${showNames(members.map(({ name }) => name))}`,
    );
  }
  return entries;
}

/** Whether a member is something else that was zipped beside the arrays, such as notes or macOS's `._a.npy`. */
async function isOtherFile(source: Seekable, member: ZipMember): Promise<boolean> {
  if (member.name.endsWith(SUFFIX) && !/(^|\/)\._[^/]*$/.test(member.name)) return false;
  try {
    const stream = new ByteStream(await openMember(source, member));
    return formatOf(await stream.peek(SIGNATURE_BYTES)) !== "npy";
  } catch (error) {
    // It may be an array whose name is damaged, so it is reported if it is loaded.
    if (error instanceof FormatError) return false;
    throw error;
  }
}

/** Refuses a header that claims more than the `left` bytes behind it. */
export function checkDataSize({ shape, type }: ArrayHeader, left: number): void {
  const needed = elementCount(shape) * (type?.bytes ?? 0);
  if (needed > left) throw cutShort(`the data of shape ${showShape(shape.slice(0, 32))}`, needed, left);
}

export function writeNpz(
  operation: string,
  tensors: readonly (readonly [string, RawTensor])[],
  compress: boolean,
): Uint8Array[] {
  // One at a time, so that the copy of each can be dropped once it is compressed.
  function* members(): Generator<[string, Uint8Array[]]> {
    for (const [name, tensor] of tensors) {
      if (name.includes("\0") || new TextEncoder().encode(name + SUFFIX).length > MAX_16) {
        throw new FormatError(
          `${operation}: the name ${showText(name)} is too long for a zip file, or holds a NUL`,
        );
      }
      yield [name + SUFFIX, writeNpy(tensor)];
    }
  }
  return writeZip(members(), compress);
}
