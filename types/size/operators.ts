// Arithmetic on sizes, as users write and read it. formula.ts says how it works.
//
// Each operator is spelt out, since an alias of one shared type would hover as that type.
import type { Formula, Gives } from "./formula.js";

/**
 * The sum of two sizes. Like every operator, it stays a formula while it holds a type parameter, and becomes a
 * literal once the caller supplies literals. Formulas that are equal are the same size, however they are written.
 *
 * @example
 * ```ts
 * function append<T extends number>(x: Tensor<[T]>): Tensor<[Plus<T, 1>]> {
 *   return cat([zeros([1]), x], 0);
 * }
 * append(zeros([4])); // Tensor<[5], "float32">
 * ```
 */
export type Plus<Left, Right> =
  Formula<Left, "+", Right> extends Gives<infer Value extends number> ? Value : never;

/**
 * The product of two sizes.
 *
 * @example
 * ```ts
 * function rows<B extends number, T extends number>(x: Tensor<[B, T, 8]>): Tensor<[Times<B, T>, 8]> {
 *   return x.flatten(0, 1);
 * }
 * rows(zeros([2, 5, 8])); // Tensor<[10, 8], "float32">
 * ```
 */
export type Times<Left, Right> =
  Formula<Left, "*", Right> extends Gives<infer Value extends number> ? Value : never;

/**
 * The exact difference of two sizes. It comes only from what throws if the result is negative, and so it cancels:
 * `Plus<Minus<T, 1>, 1>` is `T`. A slice does not throw, and gives `Drop`.
 *
 * @example
 * ```ts
 * function crop<T extends number>(x: Tensor<[T]>): Tensor<[Minus<T, 2>]> {
 *   return x.pad([-1, -1]);
 * }
 * crop(zeros([5])); // Tensor<[3], "float32">
 * ```
 */
export type Minus<Left, Right> =
  Formula<Left, "-", Right> extends Gives<infer Value extends number> ? Value : never;

/**
 * The exact quotient of two sizes. It comes only from what throws if there is a remainder, and so it cancels:
 * `Times<H, Div<C, H>>` is `C`.
 *
 * @example
 * ```ts
 * function split<C extends number, H extends number>(x: Tensor<[C]>, heads: H): Tensor<[H, Div<C, H>]> {
 *   return x.reshape([heads, -1]);
 * }
 * split(zeros([768]), 12); // Tensor<[12, 64], "float32">
 * ```
 */
export type Div<Left, Right> =
  Formula<Left, "/", Right> extends Gives<infer Value extends number> ? Value : never;

/**
 * The quotient of two sizes, rounded down.
 *
 * @example
 * ```ts
 * function pool<H extends number>(x: Tensor<[3, H, 8]>): Tensor<[3, FloorDiv<H, 2>, 4]> {
 *   return maxPool2d(x, 2);
 * }
 * pool(zeros([3, 7, 8])); // Tensor<[3, 3, 4], "float32">
 * ```
 */
export type FloorDiv<Left, Right> =
  Formula<Left, "//", Right> extends Gives<infer Value extends number> ? Value : never;

/**
 * The quotient of two sizes, rounded up, which is what a stride leaves of a padded axis. It is short for a `FloorDiv`,
 * and hovers as that: `CeilDiv<H, 2>` is `FloorDiv<Plus<H, 1>, 2>`.
 *
 * @example
 * ```ts
 * function evens<T extends number>(x: Tensor<[T]>): Tensor<[CeilDiv<T, 2>]> {
 *   return x.slice("::2");
 * }
 * evens(zeros([7])); // Tensor<[4], "float32">
 * ```
 */
export type CeilDiv<Left, Right> = FloorDiv<Plus<Left, Minus<Right, 1>>, Right>;

/**
 * The smaller of two sizes, which is what a slice takes from an axis that may be short.
 *
 * @example
 * ```ts
 * function latest<T extends number>(x: Tensor<[T]>): Tensor<[Min<T, 8>]> {
 *   return x.slice("-8:");
 * }
 * latest(zeros([5])); // Tensor<[5], "float32">
 * ```
 */
export type Min<Left, Right> =
  Formula<Left, "min", Right> extends Gives<infer Value extends number> ? Value : never;

/**
 * What a slice leaves of an axis: the difference of two sizes, or 0 if that is negative.
 *
 * @example
 * ```ts
 * function steps<T extends number>(x: Tensor<[T]>): Tensor<[Drop<T, 1>]> {
 *   return x.slice("1:").sub(x.slice(":-1"));
 * }
 * steps(zeros([5])); // Tensor<[4], "float32">
 * ```
 */
export type Drop<Left, Right> =
  Formula<Left, "drop", Right> extends Gives<infer Value extends number> ? Value : never;

/** The operator with this sign, on two plain sizes. */
export type Operate<Left, Op, Right> = Op extends "*"
  ? Times<Left, Right>
  : Op extends "+"
    ? Plus<Left, Right>
    : Op extends "-"
      ? Minus<Left, Right>
      : Op extends "/"
        ? Div<Left, Right>
        : Op extends "//"
          ? FloorDiv<Left, Right>
          : Op extends "min"
            ? Min<Left, Right>
            : Drop<Left, Right>;
