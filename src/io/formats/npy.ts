// An .npy file is a signature, a version, the length of a header, a Python dict as that header, and the elements.
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { FormatError } from "../../core/errors.js";
import { type ByteStream, viewOf } from "../bytes/byte-stream.js";
import { showText } from "../../core/quote.js";
import { type ArrayHeader, readTensor, tensorBytes } from "./elements.js";
import { npyCode, npyKind } from "./npy-types.js";
import { formatOf, PICKLE_REFUSAL, SIGNATURE_BYTES, wrongFormat } from "./signature.js";
import { STORED_TYPES, WRITTEN_AS } from "./stored-types.js";

const MAX_HEADER_BYTES = 2 ** 20;
const ALIGNMENT = 64;
const RECORDS_REFUSAL = "arrays of records are not supported. Save each field as an array of its own";

export async function readNpyHeader(stream: ByteStream): Promise<ArrayHeader> {
  const start = await stream.peek(SIGNATURE_BYTES);
  if (formatOf(start) !== "npy") throw wrongFormat("an .npy file", start);
  const [major, minor] = (await stream.read(8, "the header")).subarray(6);
  if (major < 1 || major > 3 || minor !== 0) {
    throw new FormatError(`version ${major}.${minor} of the .npy format is not supported, only 1.0 to 3.0`);
  }
  const field = viewOf(await stream.read(major === 1 ? 2 : 4, "the header"));
  const length = major === 1 ? field.getUint16(0, true) : field.getUint32(0, true);
  if (length > MAX_HEADER_BYTES) {
    throw new FormatError(`the header claims ${length} bytes, beyond the limit of ${MAX_HEADER_BYTES}`);
  }
  // Before version 3 the header is Latin-1, but only the field names of records go beyond ASCII.
  return parseHeader(new TextDecoder().decode(await stream.read(length, "the header")).trim());
}

function parseHeader(given: string): ArrayHeader {
  // The list of a record's fields is never needed, so it is not parsed.
  const [listStart, listEnd] = [given.indexOf("["), given.lastIndexOf("]")];
  const hasFields = /^[^[]*['"]descr['"]\s*:\s*\[/.test(given) && listEnd > listStart;
  const text = hasFields ? `${given.slice(0, listStart)}'records'${given.slice(listEnd + 1)}` : given;
  const entry = /\s*['"](\w+)['"]\s*:\s*('[^']*'|"[^"]*"|True|False|\([^()]*\))\s*(?:,|$)/gy;
  const body = /^\{(.*)\}$/s.exec(text)?.[1].trim() ?? "";
  const entries = [...body.matchAll(entry)];
  const fields = new Map(entries.map(([, key, value]) => [key, value]));
  const typeCode = /^['"](.*)['"]$/.exec(fields.get("descr") ?? "")?.[1];
  const order = fields.get("fortran_order");
  const shape = parseShape(fields.get("shape") ?? "");
  const isWhole = entries.length === 3 && entries.map(([all]) => all).join("") === body;
  if (!isWhole || typeCode === undefined || !shape || (order !== "True" && order !== "False")) {
    throw new FormatError(`the header is not a dict of descr, fortran_order and shape: ${showText(text)}`);
  }
  const code = npyCode(typeCode);
  const kind = npyKind(code);
  const type = STORED_TYPES.find(({ npy }) => npy === code);
  return {
    shape,
    type,
    typeCode: kind ? `${typeCode} (${kind})` : typeCode,
    refusal: hasFields ? RECORDS_REFUSAL : code.startsWith("O") ? `the array ${PICKLE_REFUSAL}` : undefined,
    bigEndian: typeCode.startsWith(">"),
    columnMajor: order === "True",
  };
}

function parseShape(tuple: string): number[] | undefined {
  if (!tuple.startsWith("(")) return undefined;
  const sizes = tuple
    .slice(1, -1)
    .split(",")
    .map((size) => size.trim());
  if (sizes.at(-1) === "") sizes.pop();
  // Python 2 wrote long integers as 3L.
  return sizes.every((size) => /^\d+L?$/.test(size)) ? sizes.map((size) => parseInt(size, 10)) : undefined;
}

/** The elements that follow a header, which must be all that is left. */
export async function readNpyData(stream: ByteStream, header: ArrayHeader): Promise<RawTensor> {
  const tensor = await readTensor(stream, header);
  if (await stream.isAtEnd()) return tensor;
  throw new FormatError(
    "more bytes follow the array: the header is damaged, or several arrays share the file",
  );
}

export function writeNpy(tensor: RawTensor): Uint8Array[] {
  const { shape } = tensor.layout;
  const { npy, bytes } = WRITTEN_AS[tensor.dtype];
  const tuple = shape.length === 1 ? `(${shape[0]},)` : `(${shape.join(", ")})`;
  const dict = `{'descr': '${bytes === 1 ? "|" : "<"}${npy}', 'fortran_order': False, 'shape': ${tuple}, }`;
  const preamble = "\x93NUMPY\x01\x00__";
  const length = Math.ceil((preamble.length + dict.length + 1) / ALIGNMENT) * ALIGNMENT;
  const text = `${(preamble + dict).padEnd(length - 1)}\n`;
  const header = Uint8Array.from(text, (character) => character.charCodeAt(0));
  viewOf(header).setUint16(8, length - preamble.length, true);
  return [header, ...tensorBytes(tensor)];
}
