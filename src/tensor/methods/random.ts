import { bernoulli, bernoulli_, multinomial, normal_, uniform_ } from "../../ops/random.js";
import { defineMethods } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export interface RandomMethods {
  uniform_(...values: unknown[]): this;
  normal_(...values: unknown[]): this;
  bernoulli_(...values: unknown[]): this;
  bernoulli(...values: unknown[]): this;
  multinomial(...values: unknown[]): AnyTensor;
}

defineMethods<RandomMethods>({ uniform_, normal_, bernoulli_, bernoulli, multinomial });
