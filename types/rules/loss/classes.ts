// What the losses over classes share, as functions and as layers.
import type { Checked } from "../../core/fail.js";
import type { SizesOf } from "../../core/tensor-like.js";
import type { CheckParameter, TensorOption } from "../core/parameter.js";
import type { CheckClassTarget, CheckIndexTarget, ClassesOf, WithoutClasses } from "./loss.js";

export type Losses<Operation extends string, Logits> = WithoutClasses<Operation, SizesOf<Logits>>;

export type CheckedClasses<Operation extends string, Logits, Target> = Checked<
  Operation extends "nllLoss"
    ? CheckIndexTarget<Operation, Logits, Target>
    : CheckClassTarget<Operation, Logits, Target>,
  Target
>;

/** Checks the option `weight`, which has a factor for each class. */
export type CheckClassWeight<Operation extends string, Options, Logits> = CheckParameter<
  Operation,
  "weight",
  TensorOption<Options, "weight", Logits>,
  ClassesOf<SizesOf<Logits>>,
  Logits
>;
