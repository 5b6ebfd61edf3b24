import * as ops from "../../ops/random.js";
import { call } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export { defaultGenerator, Generator, type GeneratorState, manualSeed } from "../../ops/generator.js";

export function rand(...values: unknown[]): AnyTensor {
  return call(ops.rand, ...values);
}

export function randn(...values: unknown[]): AnyTensor {
  return call(ops.randn, ...values);
}

export function randLike(...values: unknown[]): AnyTensor {
  return call(ops.randLike, ...values);
}

export function randnLike(...values: unknown[]): AnyTensor {
  return call(ops.randnLike, ...values);
}

export function randint(...values: unknown[]): AnyTensor {
  return call(ops.randint, ...values);
}

export function randperm(...values: unknown[]): AnyTensor {
  return call(ops.randperm, ...values);
}

export function bernoulli(...values: unknown[]): AnyTensor {
  return call(ops.bernoulli, ...values);
}

export function multinomial(...values: unknown[]): AnyTensor {
  return call(ops.multinomial, ...values);
}
