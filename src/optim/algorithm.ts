// What sets one optimizer apart from another.
import { withoutRecording } from "../autograd/mode.js";
import type { RawTensor } from "../autograd/raw-tensor.js";
import { withTemporaries } from "../core/scope.js";
import { add, mul, sub_ } from "../ops/elementwise/arithmetic.js";
import { neg } from "../ops/elementwise/unary.js";

/** The setting that every optimizer has. */
export interface BaseSettings {
  /** The learning rate; 0.001 by default, unless the optimizer says otherwise. */
  lr: number;
}

/** What an optimizer remembers of one parameter. */
export interface Progress {
  steps: number;
  /** Running averages in the parameter's shape, by PyTorch's names for them. */
  readonly slots: Map<string, RawTensor>;
}

export interface Step {
  readonly parameter: RawTensor;
  readonly grad: RawTensor;
  /** Counts from 1. */
  readonly number: number;
  /** Whether the parameter has no slot yet. */
  readonly isNew: boolean;
  /** The slot of this name, which starts as zeros. */
  slot(name: string): RawTensor;
}

export interface Algorithm<Settings> {
  readonly name: string;
  /** Each is a number, a boolean or a list of numbers, so that it can be stored as a tensor. */
  readonly defaults: Readonly<Settings>;
  /** Every slot that it may use. */
  readonly slots: readonly string[];
  /** The slots that a parameter must have once it has taken a step. */
  readonly requiredSlots: readonly string[];
  /** A private copy of a caller's settings, or an error that names the bad one. */
  check(given: { readonly [Name in keyof Settings]: unknown }): Settings;
  update(step: Step, settings: Settings): void;
}

/** An `update` in ordinary operations. `descent` gets the gradient with its sign and decay, and gives what to subtract. */
export function composedUpdate<Settings extends { maximize: boolean; weightDecay: number }>(
  descent: (grad: RawTensor, step: Step, settings: Settings) => RawTensor,
): Algorithm<Settings>["update"] {
  return (step, settings) => {
    const { parameter } = step;
    const update = (): void => {
      const signed = settings.maximize ? neg(step.grad) : step.grad;
      const grad = settings.weightDecay === 0 ? signed : add(signed, mul(parameter, settings.weightDecay));
      sub_(parameter, descent(grad, step, settings));
    };
    withoutRecording(() => withTemporaries(update));
  };
}
