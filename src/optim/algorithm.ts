// What sets one optimizer apart from another.
import type { RawTensor } from "../autograd/raw-tensor.js";

/** The setting that every optimizer has. */
export interface BaseSettings {
  /** The learning rate; 0.001 by default. */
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
