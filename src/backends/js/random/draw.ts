import type { TypedArray } from "../../../core/dtype.js";
import type { Distribution, Operand } from "../../kernels.js";
import { copyRun } from "../copy.js";
import { fillNormalInBlocks, fillNormalInPairs, fillUniform, type FloatArray } from "./continuous.js";
import { fillBernoulli, fillIntegers, permutation } from "./discrete.js";
import type { RandomStream } from "./stream.js";

/** The memory of a contiguous operand. */
export function memoryOf({ storage, layout }: Operand): TypedArray {
  return storage.elements().subarray(layout.offset, layout.offset + layout.numel);
}

export function asFloats(elements: TypedArray): FloatArray {
  if (elements instanceof Float32Array || elements instanceof Float64Array) return elements;
  throw new TypeError("A kernel for floats was given other elements");
}

export function draw(out: Operand, stream: RandomStream, distribution: Distribution): void {
  const elements = memoryOf(out);
  switch (distribution.kind) {
    case "uniform":
      return fillUniform(stream, asFloats(elements), distribution.low, distribution.high);
    case "normal": {
      const fillNormal = distribution.inBlocks ? fillNormalInBlocks : fillNormalInPairs;
      return fillNormal(stream, asFloats(elements), distribution.mean, distribution.std);
    }
    case "exponential":
      for (let index = 0; index < elements.length; index++)
        elements[index] = -Math.log1p(-stream.nextFloat64());
      return;
    case "integers":
      return fillIntegers(stream, elements, distribution.low, distribution.high);
    case "bernoulli":
      return fillBernoulli(stream, elements, distribution.probability);
    case "permutation":
      return copyRun(elements, 0, permutation(stream, elements.length), 0, elements.length);
    default:
      distribution satisfies never;
  }
}
