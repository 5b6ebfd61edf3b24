// Sizes and shapes as messages print them. An unknown size is `?`, and a `Dim` is its name.
import type { Branch } from "../size/algebra/tree.js";
import type { IsSettled } from "../size/probe.js";
import type { Operands } from "../size/reading.js";
import type { Symbolic } from "../size/size.js";
import type { Dim } from "../size/symbols.js";
import type { Open } from "./box.js";

export type ShowSize<Value> = Value extends number
  ? number extends Value
    ? "?"
    : `${Value}`
  : Operands<Value> extends Branch<infer Left, infer Op, infer Right>
    ? ShowFormula<Left, Op, Right>
    : Value extends Symbolic<infer Inner extends number>
      ? IsSettled<Inner, Value> extends true
        ? Inner extends Dim<infer Name>
          ? Name
          : "?"
        : `${Inner}`
      : "?";

type Sums = "+" | "-";
type Quotients = "/" | "//";

/** As in Python, so `//` rounds down. */
type ShowFormula<Left, Op, Right> = Op extends "min"
  ? `min(${ShowSize<Left>},${ShowSize<Right>})`
  : Op extends "drop"
    ? `max(${ShowFormula<Left, "-", Right>},0)`
    : Op extends Sums
      ? `${ShowSize<Left>}${Op}${ShowOperand<Right, Op extends "-" ? Sums : never>}`
      : Op extends Quotients
        ? `${ShowOperand<Left, Sums | "//">}${Op}${ShowOperand<Right, Sums | Quotients | "*">}`
        : `${ShowOperand<Left, Sums | Quotients>}*${ShowOperand<Right, Sums | Quotients>}`;

/** In brackets if its operator is among `Looser`. */
type ShowOperand<Value, Looser> =
  Operands<Value> extends Branch<unknown, infer Op, unknown>
    ? Op extends Looser
      ? `(${ShowSize<Value>})`
      : ShowSize<Value>
    : ShowSize<Value>;

type ShowEach<Sizes, Text extends string, Separator extends string> = Sizes extends [
  infer First,
  ...infer Rest,
]
  ? ShowEach<Rest, `${Text}${Separator}${ShowSize<First>}`, ", ">
  : `${Text}]`;

/** `[2, 3]`, or `[..., 768]` for an open shape. */
export type ShowShape<Sizes> =
  Sizes extends Open<any, infer Trailing> ? ShowEach<Trailing, "[...", ", "> : ShowEach<Sizes, "[", "">;
