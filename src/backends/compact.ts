// The first link of the chain. It sends a call that has a compact operand to a kernel that reads one, or else
// widens that operand for the length of the call. So no other kernel ever meets one.
import { withoutRepeats } from "../core/overlap.js";
import { Storage, storageTotals } from "../core/storage.js";
import { packedLike } from "../core/view-layouts.js";
import { kernels } from "./dispatch.js";
import type { Attempts, Kernels, Operand } from "./kernels.js";
import { reshaped, transposed, withBuffer } from "./operands.js";

/** An argument of a kernel that may be an operand, or a list or record of them. */
type Argument = Partial<Operand> | undefined;
type Untyped = (...values: unknown[]) => void;

function isCompact(value: unknown): value is Operand {
  return (value as Argument)?.storage?.compact !== undefined;
}

function holdsCompact(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  return "storage" in value ? isCompact(value) : Object.values(value).some(isCompact);
}

/** Calls `use` with a function that widens operands, and then frees its results. Only what is in view is widened. */
export function withWidening(use: (widen: (operand: Operand) => Operand) => void): void {
  const made: Storage[] = [];
  try {
    use(({ storage, layout }) => {
      const distinct = withoutRepeats(layout);
      const copy = { storage: new Storage("float32", distinct.numel), layout: packedLike(distinct) };
      copy.storage.retain();
      made.push(copy.storage);
      kernels.decode(copy, { storage, layout: distinct });
      return distinct === layout ? copy : { ...copy, layout: copy.layout.broadcastTo(layout.shape) };
    });
  } finally {
    for (const storage of made) storage.release();
  }
}

function multiplyCompact(out: Operand, left: Operand, right: Operand, bias?: Operand): void {
  if (isCompact(right) && (!isCompact(left) || left.layout.numel <= right.layout.numel)) {
    return withWidening((widen) => {
      const plainBias = isCompact(bias) ? widen(bias) : bias;
      kernels.compactProduct(out, isCompact(left) ? widen(left) : left, right, plainBias);
    });
  }
  if (!isCompact(left)) kernels.matmul(out, left, right);
  else {
    withBuffer(out, transposed(out).layout.shape, (turned) => {
      multiplyCompact(turned, transposed(right), transposed(left));
      kernels.copy(out, transposed(turned));
    });
  }
  if (bias) kernels.binary("add", out, out, bias);
}

function callWidened(name: keyof Kernels, values: unknown[]): void {
  withWidening((widen) => {
    const plain = (value: unknown): unknown => {
      if (!holdsCompact(value)) return value;
      if (isCompact(value)) return widen(value);
      const parts = Object.entries(value).map(([key, part]) => [key, plain(part)]);
      return Object.assign(Array.isArray(value) ? [] : {}, Object.fromEntries(parts));
    };
    (kernels[name] as Untyped)(...values.map(plain));
  });
}

const DIRECT: Partial<Kernels> = {
  matmul: multiplyCompact,
  affine: multiplyCompact,
  gather: (...values) => kernels.compactGather(...values),
  copy(out, source) {
    const [to, from] = [out.layout, source.layout];
    const isOneRun = to.isContiguous && from.isContiguous && to.numel === from.numel;
    if (isOneRun && out.storage.dtype === "float32") kernels.decode(reshaped(out, from.shape), source);
    else callWidened("copy", [out, source]);
  },
};

/** These are given compact operands as they are. */
const AWARE: readonly string[] = ["encode", "decode", "compactProduct", "compactGather"];

export function compactRouting(all: Kernels): Attempts {
  const names = Object.keys(all).filter((name): name is keyof Kernels => !AWARE.includes(name));
  const route =
    (name: keyof Kernels) =>
    (...values: unknown[]): boolean => {
      if (!storageTotals.hasMadeCompact || !values.some(holdsCompact)) return false;
      if (name in DIRECT) (DIRECT[name] as Untyped)(...values);
      else callWidened(name, values);
      return true;
    };
  return Object.fromEntries(names.map((name) => [name, route(name)]));
}
