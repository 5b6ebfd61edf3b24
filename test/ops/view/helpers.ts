import { arange, ShapeError } from "shapewise";
import { expect } from "vitest";

/** 0, 1, 2, … in a shape that the compiler does not know, so that mistakes reach the run-time checks. */
export function counting(shape: number[]) {
  return arange(shape.reduce((count, size) => count * size, 1)).reshape(shape);
}

export function elements(tensor: { toTypedArray(): ArrayLike<number | bigint> }) {
  return Array.from(tensor.toTypedArray(), Number);
}

export function expectRefusal(run: () => unknown, message: string) {
  expect(run).toThrow(new ShapeError(message));
}

type Counting = ReturnType<typeof counting>;

/** The gradient of a `shape` input when the elements of the result are weighted 1, 2, 3, … */
export function gradientOf(shape: number[], compute: (input: Counting) => Counting) {
  const input = counting(shape).clone().requiresGrad_();
  const output = compute(input);
  output
    .mul(counting([...output.shape]).add(1))
    .sum()
    .backward();
  return input.grad && elements(input.grad);
}
