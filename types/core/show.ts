// Sizes and shapes as messages print them. An unknown size is `?`, and a `Dim` is its name.
import type { Gated, IsSettled } from "../size/probe.js";
import type { Operands, Symbolic } from "../size/size.js";
import type { Dim } from "../size/symbols.js";
import type { Open } from "./box.js";

export type ShowSize<Value> = Value extends number
  ? number extends Value
    ? "?"
    : `${Value}`
  : Operands<Value> extends [infer Operator, infer Left, infer Right]
    ? Operator extends "*"
      ? `${ShowFactor<Left>}*${ShowFactor<Right>}`
      : `${ShowSize<Left>}+${ShowSize<Right>}`
    : Value extends Symbolic<infer Inner extends number>
      ? IsSettled<Gated<Inner, Value>> extends true
        ? Inner extends Dim<infer Name>
          ? Name
          : "?"
        : `${Inner}`
      : "?";

type ShowFactor<Value> =
  Operands<Value> extends ["+", ...unknown[]] ? `(${ShowSize<Value>})` : ShowSize<Value>;

type ShowEach<Sizes, Text extends string, Separator extends string> = Sizes extends [
  infer First,
  ...infer Rest,
]
  ? ShowEach<Rest, `${Text}${Separator}${ShowSize<First>}`, ", ">
  : `${Text}]`;

/** `[2, 3]`, or `[..., 768]` for an open shape. */
export type ShowShape<Sizes> =
  Sizes extends Open<any, infer Trailing> ? ShowEach<Trailing, "[...", ", "> : ShowEach<Sizes, "[", "">;
