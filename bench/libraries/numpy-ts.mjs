import * as np from "numpy-ts";

export const load = (data, shape) => np.array(Array.from(data), "float32").reshape(...shape);
export const read = (result) => (typeof result === "number" ? [result] : result.flatten().toArray());
export const free = (result) => result.dispose?.();

/** Applies `use` to a temporary, and frees it. */
function through(temporary, use) {
  const result = use(temporary);
  temporary.dispose();
  return result;
}

export const operations = {
  matmul: (left, right) => np.matmul(left, right),
  bmmTransposed: (left, right) => through(np.swapaxes(right, 1, 2), (view) => np.matmul(left, view)),
  add: (left, right) => np.add(left, right),
  exp: (input) => np.exp(input),
  sum: (input) => np.sum(input),
  sumAxis0: (input) => np.sum(input, 0),
  sumAxis1: (input) => np.sum(input, 1),
  softmax: (input) =>
    through(np.max(input, 1, true), (largest) =>
      through(np.subtract(input, largest), (shifted) =>
        through(np.exp(shifted), (powers) =>
          through(np.sum(powers, 1, true), (total) => np.divide(powers, total)),
        ),
      ),
    ),
  transposeCopy: (input) => through(np.transpose(input), (view) => np.ascontiguousarray(view)),
};
