// How `Sequential` carries a shape and a dtype through its layers.
import type { Open, UnknownRank } from "../core/box.js";
import type { Fail } from "../core/fail.js";
import type { DType } from "../dtype.js";
import type { IsAny, Pair, ProvablySame } from "../size/probe.js";
import type { Size } from "../size/size.js";
import type { CheckPromise, ForwardDType, ForwardOutcome } from "./forward.js";
import type { Apply, LayerRule } from "./rule.js";

/** The rule of a layer that declares none. */
interface SignatureRule<Forward> extends LayerRule {
  readonly "~outcome": ForwardOutcome<Forward, this["~sizes"], this["~dtype"]>;
  readonly "~outputDType": ForwardDType<Forward, this["~sizes"], this["~dtype"]>;
}

/** A user's rule, held against the signature of `forward`. */
interface PromisedRule<Rule, Forward> extends LayerRule {
  readonly "~outcome": CheckPromise<
    Forward,
    this["~sizes"],
    this["~dtype"],
    Apply<Rule, this["~sizes"], this["~dtype"], "~outcome">
  >;
  readonly "~outputDType": this["~dtype"];
}

type ChooseRule<Rule, Forward> = "~promised" extends keyof Rule ? PromisedRule<Rule, Forward> : Rule;

export type RuleOf<Layer> = Layer extends unknown
  ? "shapeRule" extends keyof Layer
    ? ChooseRule<Layer["shapeRule" & keyof Layer], Layer["forward" & keyof Layer]>
    : SignatureRule<Layer["forward" & keyof Layer]>
  : never;

/** What a list of unknown length makes of a shape. It may be empty, so only an unchanged shape is known. */
type Repeat<Rule, Sizes, Element> =
  Apply<Rule, Sizes, Element, "~outcome"> extends infer Outcome
    ? Pair<
        ProvablySame<Outcome, Sizes, Sizes> extends true ? Sizes : UnknownRank<Sizes>,
        ProvablySame<Apply<Rule, Sizes, Element, "~outputDType">, Element, Sizes> extends true
          ? Element
          : DType
      >
    : never;

/** Applies one layer, and gives `[outcome, dtype]`. `Position` is its name in a message. */
type Step<Layer, State, Position extends string> = State extends [infer Sizes, infer Element]
  ? Sizes extends Fail
    ? State
    : Apply<RuleOf<Layer>, Sizes, Element, "~outcome"> extends infer Outcome
      ? Outcome extends Fail<infer Message extends string>
        ? Pair<Fail<`Sequential: ${Position} does not fit: ${Message}`>, Element>
        : Pair<Outcome, Apply<RuleOf<Layer>, Sizes, Element, "~outputDType">>
      : never
  : never;

/** Applies layers in order, from `[sizes, dtype]`. `Done` counts those that came before. */
type Chain<Layers, State, Done extends unknown[] = []> = Layers extends readonly [infer First, ...infer Rest]
  ? Chain<Rest, Step<First, State, `layer ${Done["length"]}`>, [...Done, unknown]>
  : Layers extends readonly []
    ? State
    : ChainSpread<Layers, State>;

/** After a spread array, positions are not known. */
type ChainSpread<Layers, State> = Layers extends readonly [...infer Before, infer Last]
  ? Step<Last, ChainSpread<Before, State>, "a layer">
  : State extends [infer Sizes, infer Element]
    ? Sizes extends Size[] | Open
      ? Repeat<RuleOf<Layers[number & keyof Layers]>, Sizes, Element>
      : State
    : never;

/** A bare `Sequential` has layers of type `any`, and may return any tensor. */
type Through<Layers, Sizes, Element> =
  IsAny<Layers> extends true ? Pair<UnknownRank<Sizes>, DType> : Chain<Layers, Pair<Sizes, Element>>;

type Part<State, Index extends 0 | 1> = State extends [unknown, unknown] ? State[Index] : never;

/** The rule of a `Sequential`: that of each layer in turn. */
export interface SequentialRule<in out Layers> extends LayerRule {
  readonly "~outcome": Part<Through<Layers, this["~sizes"], this["~dtype"]>, 0>;
  readonly "~outputDType": Part<Through<Layers, this["~sizes"], this["~dtype"]>, 1>;
}
