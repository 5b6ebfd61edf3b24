// One table of operations drives the checks that hold for all of them. A row computes with inputs that it asks for,
// at sizes that it is given, so that a check can choose the dtype, the values, the strides and the sizes.
import * as sw from "shapewise";

/** Gives the next float input. Its values are distinct, from 0.2 to 2.2, unless a check spoils them. */
export type Input = (...shape: number[]) => any;

/** `a` may be 0. The others are at least 2, and `b` is at least 3. */
export interface Sizes {
  a: number;
  b: number;
  c: number;
}

export type Row = (input: Input, sizes: Sizes) => any;

/** By public name, which a comma and a remark may follow. Methods start with a dot. */
export type Rows = Record<string, Row>;

export interface Family {
  /** Rows whose results have a gradient. */
  differentiable: Rows;
  /** Rows that have only values. */
  plain?: Rows;
  /** Names whose rows must read values on the host: the result's shape depends on them, or there is no kernel for it. */
  reading?: string[];
}

export const words = (text: string) => text.trim().split(/\s+/);

/** A row for each name. */
export function each(names: string, make: (name: string) => Row): Rows {
  return Object.fromEntries(words(names).map((name) => [name, make(name.replace(".", ""))]));
}

export const count = (shape: readonly number[]) => shape.reduce((product, size) => product * size, 1);

function listed(shape: number[], valueAt: (index: number) => number, dtype: sw.DType): any {
  return sw.tensor(
    Array.from({ length: count(shape) }, (_, index) => valueAt(index)),
    { shape, dtype },
  );
}

/** Indices below `size`, with repeats. */
export const indices = (shape: number[], size: number) =>
  listed(shape, (index) => (index * index + 2) % size, "int64");

/** Indices below `size`, with no repeat along the last axis. */
export const distinct = (shape: number[], size: number) =>
  listed(shape, (index) => size - 1 - (index % size), "int64");

export const mask = (...shape: number[]) => listed(shape, (index) => Number(index % 3 !== 1), "bool");

/** An input on both sides of 0, and clear of it. */
export const signed = (input: Input, ...shape: number[]) => input(...shape).sub(1.2);

export const seeded = () => ({ generator: new sw.Generator(7) });

/** The root entry, by name. */
export const fn: any = { ...sw };
