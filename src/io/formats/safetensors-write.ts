import type { Operand } from "../../backends/kernels.js";
import { FormatError } from "../../core/errors.js";
import { viewOf } from "../bytes/byte-stream.js";
import { tensorBytes } from "./elements.js";
import { MAX_HEADER_BYTES, METADATA } from "./safetensors.js";
import { type Pairing, SCALED_KEY, splitScaled, writePairings } from "./scaled-int8.js";
import { STORED_TYPES, type StoredType, WRITTEN_AS } from "./stored-types.js";

type Named<Value> = readonly (readonly [string, Value])[];

interface Written {
  readonly name: string;
  readonly type: StoredType;
  readonly elements: Operand;
}

/** What the file is to hold. A compact tensor is written as its codes. */
function listWritten(tensors: Named<Operand>): { written: Written[]; pairings: Named<Pairing> } {
  const names = new Set(tensors.map(([name]) => name));
  const pairings: [string, Pairing][] = [];
  const written = tensors.flatMap(([name, tensor]): Written[] => {
    const { compact, dtype } = tensor.storage;
    const halves = compact && STORED_TYPES.find(({ encoding }) => encoding === compact.encoding);
    if (halves) return [{ name, type: halves, elements: { storage: compact.codes, layout: tensor.layout } }];
    const parts = splitScaled(tensor);
    if (parts === undefined) return [{ name, type: WRITTEN_AS[dtype], elements: tensor }];
    let scales = `${name}.scales`;
    while (names.size === names.add(scales).size) scales += "_";
    pairings.push([name, { scales, ...(parts.view && { view: parts.view }) }]);
    return [
      { name, type: WRITTEN_AS.int8, elements: parts.codes },
      { name: scales, type: WRITTEN_AS.float32, elements: parts.scales },
    ];
  });
  // With the widest types first, every tensor is aligned for readers that map the file into memory.
  return { written: written.sort((left, right) => right.type.bytes - left.type.bytes), pairings };
}

export function writeSafetensors(
  operation: string,
  tensors: Named<Operand>,
  given: Readonly<Record<string, string>> | undefined,
): Uint8Array[] {
  if (given && SCALED_KEY in given)
    throw new FormatError(`${operation}: the metadata ${SCALED_KEY} is reserved`);
  const { written, pairings } = listWritten(tensors);
  const metadata = pairings.length === 0 ? given : { ...given, [SCALED_KEY]: writePairings(pairings) };
  const fields: [string, unknown][] = metadata ? [[METADATA, metadata]] : [];
  let reached = 0;
  for (const { name, type, elements } of written) {
    if (name === METADATA) throw new FormatError(`${operation}: the format reserves the name ${METADATA}`);
    const { shape, numel } = elements.layout;
    const offsets = [reached, (reached += numel * type.bytes)];
    fields.push([name, { dtype: type.safetensors, shape, data_offsets: offsets }]);
  }
  const json = new TextEncoder().encode(JSON.stringify(Object.fromEntries(fields)));
  const length = Math.ceil(json.length / 8) * 8;
  if (length > MAX_HEADER_BYTES) {
    throw new FormatError(
      `${operation}: the header needs ${length} bytes, beyond the limit of ${MAX_HEADER_BYTES}`,
    );
  }
  const header = new Uint8Array(8 + length).fill(" ".charCodeAt(0));
  viewOf(header).setBigUint64(0, BigInt(length), true);
  header.set(json, 8);
  return [header, ...written.flatMap(({ elements }) => tensorBytes(elements))];
}
