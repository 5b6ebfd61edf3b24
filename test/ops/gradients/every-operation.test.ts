// Every public operation has a row in the table, or is listed here as one that computes nothing from tensors.
import * as sw from "shapewise";
import * as fft from "shapewise/fft";
import * as linalg from "shapewise/linalg";
import { assertClose, gradcheck } from "shapewise/testing";
import { describe, expect, it } from "vitest";
import { asVariable } from "../../../src/autograd/derived-rules.js";
import { withRecording } from "../../../src/autograd/mode.js";
import { ALL_ROWS, asFunction, DIFFERENTIABLE, runRow, sample, SMALL } from "../table/index.js";
import { words } from "../table/row.js";

const OTHER_METHODS = `requiresGrad_ requiresGrad grad retainGrad detach backward dispose isDisposed dtype shape ndim numel
  strides device location size isContiguous item toArray toTypedArray toString toJSON hasShape equal allclose compact encoding`;
const INTERNAL_METHODS = "constructor storage withLayout hold rebind sharesStorageWith";
const OTHER_FUNCTIONS = `tensor tensorFromJSON zeros ones empty full fullLike eye arange linspace rand randn randint randperm
  manualSeed Generator defaultGenerator isTensor equal allclose dim dims times plus minus exactDiv floorDiv ceilDiv minSize drop noGrad grad jacobian hessian customGradient
  scope memoryUsage setThreads backend setBackend ShapeError DTypeError FormatError DisposedError
  LinAlgError fftfreq rfftfreq hannWindow`;

it("the table is complete", () => {
  const dotted = (name) => `.${name}`;
  const published = [
    ...Object.getOwnPropertyNames(Object.getPrototypeOf(sw.ones([]))).map(dotted),
    ...Object.keys({ ...sw, ...linalg, ...fft }),
  ];
  const covered = new Set(Object.keys(ALL_ROWS).map((label) => label.split(",")[0]));
  const others = [...words(`${OTHER_METHODS} ${INTERNAL_METHODS}`).map(dotted), ...words(OTHER_FUNCTIONS)];
  expect(published.toSorted()).toEqual([...covered, ...others].toSorted());
});

const EXACT = { sizes: SMALL, dtype: "float64" } as const;
const TIGHT = { atol: 1e-6, rtol: 1e-5 };

describe.each(Object.entries(DIFFERENTIABLE))("%s", (_, row) => {
  const compute = asFunction(row, SMALL);

  /** All the gradients end to end, as a function of the seed and the inputs. */
  function slopes(createGraph, gradOutputs, ...given) {
    return withRecording(true, () => {
      const inputs = given.map(asVariable);
      const grads = sw.grad(compute(...inputs), inputs, { gradOutputs, createGraph, materializeGrads: true });
      return sw.cat(grads.map((each) => each.flatten()));
    });
  }

  it("has the gradient that finite differences give", () => {
    expect(gradcheck(compute, runRow(row, EXACT).inputs, TIGHT)).toBe(true);
  });

  it("has the same gradient when that is recorded, and its derivative is right too", () => {
    const { inputs, result } = runRow(row, EXACT);
    const point = [sample(result.shape, 9, EXACT), ...inputs];
    assertClose(slopes(true, ...point), slopes(false, ...point), { rtol: 1e-10, atol: 1e-12 });
    // The added term gives a step function's gradient, which is constant, something to depend on.
    const recorded = (seed, ...rest) => slopes(true, seed, ...rest).add(seed.sum());
    expect(gradcheck(recorded, point, TIGHT)).toBe(true);
  });

  it("keeps its gradient when part of its result is overwritten, or says that it cannot", () => {
    const overwritten = (factor, ...inputs) => {
      const result = compute(...inputs.map((input) => input.clone()));
      if (result.ndim > 0) result.slice(...result.shape.map(() => -1)).mul_(factor);
      return result;
    };
    try {
      gradcheck(overwritten, [sample([], 5, EXACT), ...runRow(row, EXACT).inputs]);
    } catch (error) {
      // Operations such as exp need their own result.
      expect(error.message).toContain("has been changed in place");
    }
  });

  it("leaves nothing behind in a scope, recorded twice over or not", () => {
    const { inputs, result } = runRow(row, EXACT);
    const seed = sample(result.shape, 9, EXACT);
    const before = sw.memoryUsage().undisposed;
    for (const createGraph of [false, true]) sw.scope(() => void slopes(createGraph, seed, ...inputs));
    expect(sw.memoryUsage().undisposed).toBe(before);
  });
});
