// Sizes that are only known at run time, as users write and read them.
import type { Add, IsInteger, IsNegative, Multiply } from "./integer.js";
import type { IsUnion } from "./probe.js";

/**
 * A size that is known by name, as made by `dim("batch", n)` or `assertShape(["batch", 3])`. It equals
 * itself and differs from every other size. That one name stands for one size at a time is your promise.
 */
export type Dim<Name extends string> = number & { readonly "~dim": Name };

/** What `Times` evaluates to when a factor is a `Dim`. */
export type DimProduct<Left, Right> = number & { readonly "~product": [Left, Right] };

/** What `Plus` evaluates to when a term is a `Dim`. */
export type DimSum<Left, Right> = number & { readonly "~sum": [Left, Right] };

export type NamedSize = Dim<string> | DimProduct<unknown, unknown> | DimSum<unknown, unknown>;

/** `Dim<Name>` for one literal name. Any other string identifies nothing, and gives `number`. */
export type DimNamed<Name extends string> =
  {} extends Record<Name, 1> ? number : true extends IsUnion<Name> ? number : Dim<Name>;

type KindOf<Value extends number> = Value extends NamedSize
  ? "named"
  : [IsInteger<Value>, IsNegative<Value>] extends [true, false]
    ? "literal"
    : "unknown";

type TimesKnown<Left extends number, Right extends number> = Left extends unknown
  ? Right extends unknown
    ? "unknown" extends KindOf<Left | Right>
      ? number
      : KindOf<Left | Right> extends "literal"
        ? Multiply<Left, Right>
        : Left extends 1
          ? Right
          : Right extends 1
            ? Left
            : DimProduct<Left, Right>
    : never
  : never;

type PlusKnown<Left extends number, Right extends number> = Left extends unknown
  ? Right extends unknown
    ? Left extends 0
      ? Right
      : Right extends 0
        ? Left
        : Left | Right extends NamedSize
          ? DimSum<Left, Right>
          : "named" extends KindOf<Left | Right>
            ? "unknown" extends KindOf<Left | Right>
              ? number
              : DimSum<Left, Right>
            : Add<Left, Right>
    : never
  : never;

/**
 * The product of two sizes. It reads `Times<Batch, Time>` while either is a type parameter, and becomes a
 * literal once both are. Operations take the factors in any order; annotations must match as written.
 *
 * @example
 * ```ts
 * function rows<B extends number, T extends number>(x: Tensor<[B, T, 8]>): Tensor<[Times<B, T>, 8]> {
 *   return x.flatten(0, 1);
 * }
 * rows(zeros([2, 5, 8])); // Tensor<[10, 8], "float32">
 * ```
 */
export type Times<Left, Right> = [Left, Right] extends [
  infer KnownLeft extends number,
  infer KnownRight extends number,
]
  ? TimesKnown<KnownLeft, KnownRight> extends infer Product extends number
    ? Product
    : never
  : never;

/**
 * The sum of two sizes. It reads `Plus<Time, 1>` while either is a type parameter, and becomes a literal
 * once both are.
 *
 * @example
 * ```ts
 * function append<T extends number>(x: Tensor<[T]>): Tensor<[Plus<T, 1>]> {
 *   return cat([x, zeros([1])], 0);
 * }
 * append(zeros([4])); // Tensor<[5], "float32">
 * ```
 */
// The "+" keeps the compiler from matching this pattern against that of `Times`.
export type Plus<Left, Right> = [Left, "+", Right] extends [
  infer KnownLeft extends number,
  "+",
  infer KnownRight extends number,
]
  ? PlusKnown<KnownLeft, KnownRight> extends infer Total extends number
    ? Total
    : never
  : never;
