// Sizes that are known by name, and the formulas that operators make of them.
import type { Equation } from "./formula.js";
import type { IsUnion } from "./probe.js";

/**
 * A size that is known by name, as made by `dim("batch", n)` or `assertShape(["batch", 3])`. It equals
 * itself and differs from every other size. That one name stands for one size at a time is your promise.
 */
export type Dim<Name extends string> = number & { readonly "~dim": Name };

/** `Dim<Name>` for one literal name. Any other string identifies nothing, and gives `number`. */
export type DimNamed<Name extends string> =
  {} extends Record<Name, 1> ? number : true extends IsUnion<Name> ? number : Dim<Name>;

/**
 * An object of named sizes, as `dims` makes it.
 *
 * @example
 * ```ts
 * const config: Dims<"width" | "heads"> = dims({ width: 768, heads: 12 });
 * zeros([config.heads]); // Tensor<[Dim<"heads">], "float32">
 * ```
 */
export type Dims<Names extends string> = { readonly [Name in Names]: DimNamed<Name> };

/** What `Plus` evaluates to when a term is a `Dim`. */
export type DimSum<Left, Right> = number & { readonly "~formula": Equation<Left, "+", Right> };

/** What `Times` evaluates to when a factor is a `Dim`. */
export type DimProduct<Left, Right> = number & { readonly "~formula": Equation<Left, "*", Right> };

/** What `Minus` evaluates to for a `Dim`, and for literals whose difference is negative. */
export type DimMinus<Left, Right> = number & { readonly "~formula": Equation<Left, "-", Right> };

/** What `Div` evaluates to for a `Dim`, and for literals that do not divide. */
export type DimDiv<Left, Right> = number & { readonly "~formula": Equation<Left, "/", Right> };

/** What `FloorDiv` evaluates to for a `Dim`. */
export type DimFloorDiv<Left, Right> = number & { readonly "~formula": Equation<Left, "//", Right> };

/** What `Min` evaluates to for a `Dim`. */
export type DimMin<Left, Right> = number & { readonly "~formula": Equation<Left, "min", Right> };

/** What `Drop` evaluates to for a `Dim`. */
export type DimDrop<Left, Right> = number & { readonly "~formula": Equation<Left, "drop", Right> };

export interface DimFormulas<Left, Right> {
  "+": DimSum<Left, Right>;
  "*": DimProduct<Left, Right>;
  "-": DimMinus<Left, Right>;
  "/": DimDiv<Left, Right>;
  "//": DimFloorDiv<Left, Right>;
  min: DimMin<Left, Right>;
  drop: DimDrop<Left, Right>;
}

export type NamedSize = { readonly "~dim": unknown } | { readonly "~formula": unknown };
