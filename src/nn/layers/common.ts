// What the layers share.
import type { Checked, Fail } from "../../../types/core/fail.js";
import type { DType, FloatDType } from "../../../types/dtype.js";
import type { OutcomeOf, OutputDTypeOf } from "../../../types/layers/rule.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { checkOptions, expectTensor, readChoice } from "../../ops/arguments.js";
import { typed } from "../../ops/seam.js";
import type { Result } from "../../tensor/tensor.js";
import { roleOf } from "../parameter.js";
import { needWeightDType } from "../rules/layers.js";

/** The tensor that a layer with this rule returns. */
export type Output<Rule, Input> = Result<OutcomeOf<Rule, Input>, OutputDTypeOf<Rule, Input>>;

/** The input of a layer whose weights are like `weight`. */
export function expectInput(layer: string, value: unknown, weight: { readonly dtype: DType }): RawTensor {
  const input = expectTensor(layer, value);
  needWeightDType(layer, input.dtype, weight.dtype);
  return input;
}

/** The option of every layer that has weights. */
export interface WeightOptions<Element extends FloatDType = "float32"> {
  /** The dtype of the weights, which the input must have too; `"float32"` by default. */
  readonly dtype?: Element | undefined;
}

export type { WeightDType } from "../../../types/layers/built-in.js";

/** The options of a layer whose type names its dtype. It may be left out only where that is `float32`. */
export type WithDType<Known, Element> =
  | [options: Known & { readonly dtype: Element }]
  | ("float32" extends Element ? [options?: Known & WeightOptions] : never);

/** An option whose value the layer's type names. It may be left out only where that value may be the default. */
export type Named<Key extends string, Value, Default> =
  | { readonly [Name in Key]: Value }
  | (Default extends Value ? { readonly [Name in Key]?: Value | undefined } : never);

type WithBoth<Known, Element, Key extends string, Value, Default> = Known &
  Named<"dtype", Element, "float32"> &
  Named<Key, Value, Default>;

/** `WithDType`, for a layer whose type also names the `Value` of the option `Key`. */
export type WithDTypeAnd<Known, Element, Key extends string, Value, Default> =
  | [options: WithBoth<Known, Element, Key, Value, Default>]
  | (["float32", Default] extends [Element, Value]
      ? [options?: WithBoth<Known, Element, Key, Value, Default> | undefined]
      : never);

/** A scale or a shift, which a norm has only if it is affine. */
export type IfAffine<Affine, Learned> = Affine extends false ? undefined : Learned;

/** Checks the options of a layer that has weights, where `others` are its own, and gives their dtype. */
export function weightDType(layer: string, options: unknown, ...others: string[]): FloatDType {
  checkOptions(layer, options, [...others, "dtype"]);
  const { dtype }: WeightOptions<FloatDType> = typed(options ?? {});
  return readChoice(layer, "dtype", dtype, ["float32", "float64"]);
}

/**
 * The last argument of a constructor that is given no options. Options that decide sizes get an overload of their
 * own, since an optional parameter would lose `undefined` from their type, and the sizes would then be false.
 */
export type WithoutOptions<Options, Argument> = Checked<
  undefined extends Options ? never : Fail<"the options that the type names are missing">,
  Argument
>;

/** The key of a layer's `FixedOptions`. It has no value. */
export declare const layerOptions: unique symbol;

/** The compiler names the first member that does not fit, so this name is advice on how to make a layer fit. */
export type FixedOptions<Options> = {
  readonly "Options decide sizes, so give them as the last type argument: Conv2d<3, 8, 3, { padding: 1 }>": Options;
  readonly "The last type argument must have all of the options": (given: Options) => void;
};

/** A private copy of such options, so that a later change to them cannot make the layer's type false. */
export function copySettings(settings: object): object {
  const copy = ([name, value]: [string, unknown]): unknown[] => [
    name,
    Array.isArray(value) ? [...value] : value,
  ];
  return Object.fromEntries(Object.entries(settings).map(copy));
}

/** Makes these fields refuse anything but a parameter, since a plain tensor would be neither trained nor saved. */
export function guardParameters<Layer extends object>(
  name: string,
  layer: Layer,
  ...fields: (keyof Layer & string)[]
): void {
  for (const field of fields) {
    let held: unknown = layer[field];
    const set = (value: unknown): void => {
      if (value !== undefined && roleOf(expectTensor(name, value)) !== "parameter") {
        throw new TypeError(`${name}: ${field} must be a parameter. Wrap the tensor in parameter(…)`);
      }
      held = value;
    };
    Object.defineProperty(layer, field, { get: () => held, set });
  }
}
