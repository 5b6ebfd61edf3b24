import * as sw from "shapewise";
import { elementwise } from "./elementwise.js";
import { mathematics } from "./mathematics.js";
import { moving } from "./moving.js";
import { network } from "./network.js";
import { numerics } from "./numerics.js";
import { products } from "./products.js";
import { reductions } from "./reductions.js";
import { count, type Row, type Rows, type Sizes } from "./row.js";
import { spatial } from "./spatial.js";

const FAMILIES = [elementwise, moving, reductions, products, mathematics, network, spatial, numerics];

export const DIFFERENTIABLE: Rows = Object.assign({}, ...FAMILIES.map((family) => family.differentiable));
export const ALL_ROWS: Rows = Object.assign({}, DIFFERENTIABLE, ...FAMILIES.map((family) => family.plain));
export const READING: string[] = FAMILIES.flatMap((family) => family.reading ?? []);

export const SMALL: Sizes = { a: 2, b: 3, c: 2 };

export interface Variant {
  sizes: Sizes;
  dtype: sw.FloatDType;
  /** Every input is then a view with its axes reversed and gaps between its elements. */
  isStrided?: boolean;
  /** Every input then has some NaNs and infinities. */
  isSpoilt?: boolean;
}

/** Distinct values from 0.2 to 2.2, which at small sizes are clear of whole numbers and of each other. */
export function sample(
  shape: readonly number[],
  phase: number,
  { dtype, isStrided, isSpoilt }: Omit<Variant, "sizes">,
): any {
  const values = Array.from({ length: count(shape) }, (_, index) => {
    const isSpecial = isSpoilt && (index + 7 * phase) % 53 === 11;
    return isSpecial
      ? [NaN, Infinity, -Infinity][index % 3]
      : 1.2 + Math.sin(2.3 * index + 0.9 * phase + 0.1);
  });
  const packed: any = sw.tensor(values, { shape, dtype });
  return isStrided ? sw.stack([packed.T, packed.T], -1).select(-1, 1).T : packed;
}

/** Runs a row on new inputs, and gives them too. */
export function runRow(row: Row, variant: Variant, requiresGrad = false) {
  const inputs: any[] = [];
  const result = row((...shape) => {
    inputs.push(sample(shape, inputs.length, variant).detach().requiresGrad_(requiresGrad));
    return inputs.at(-1);
  }, variant.sizes);
  return { inputs, result };
}

/** A row as a function of its inputs. */
export function asFunction(row: Row, sizes: Sizes) {
  return (...inputs: any[]) => row(() => inputs.shift(), sizes);
}

/** The result of a row and, if it is differentiable, its gradient for each input. */
export function outcomeOf(name: string, variant: Variant): any[] {
  const { inputs, result } = runRow(ALL_ROWS[name], variant, name in DIFFERENTIABLE);
  if (!(name in DIFFERENTIABLE)) return [result];
  const gradOutputs = sample(result.shape, 9, { dtype: result.dtype });
  return [result, ...sw.grad(result, inputs, { gradOutputs, materializeGrads: true })];
}
