// Each workload ends when its result is on the host. A product is repeated, and only the first row of the last is read,
// so that the time is the GPU's and not the bus's.
import { inputsOf } from "../inputs.mjs";

export const REPEATS = 4;

function products(rows, width) {
  return {
    label: `${REPEATS} × [${rows}, ${width}] @ [${width}, ${width}]`,
    operation: "products",
    inputs() {
      const shapes = [
        [rows, width],
        [width, width],
      ];
      // This keeps the values near 1.
      const scales = [1, Math.sqrt(3 / width)];
      return inputsOf({ shapes }).map((data, at) => ({
        shape: shapes[at],
        data: data.map((value) => value * scales[at]),
      }));
    },
  };
}

const TRANSFORMER = {
  label: "GPT-2 forward, 2 blocks, 64 tokens",
  operation: "transformer",
  inputs: () => [],
};

/** A software adapter would take minutes over the full sizes. */
export function workloadsFor({ isSoftware }) {
  const sizes = isSoftware
    ? [
        [256, 256],
        [1, 1024],
      ]
    : [
        [1024, 1024],
        [4096, 4096],
        [128, 3072],
        [1, 4096],
      ];
  return [...sizes.map(([rows, width]) => products(rows, width)), TRANSFORMER];
}
