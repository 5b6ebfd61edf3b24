// Products and convolutions of the sizes at which the addon changes its method. Random shapes seldom reach them.
import { transposed } from "../../../src/backends/operands.js";
import { setThreads } from "../../../src/backends/threads.js";
import { nativeKernels, wasmKernels } from "../chains.js";
import { type Case, outcome } from "../properties/check.js";
import { Dice, type Values } from "../properties/random-operands.js";
import { onEachSet } from "./instructions.js";

/** Rows, depth and columns. */
const SIZES = [
  [1, 9001, 67], // dots made in parts
  [7, 700, 131],
  [3, 45, 4200], // several strips of scaled rows
  [50, 4200, 70], // the sum of two products
  [70, 4200, 9],
  [101, 601, 530], // several blocks, and a left factor that is copied
  [700, 300, 64], // packed once for all threads
];

function* products(values: Values): Generator<Case> {
  const dice = new Dice(5);
  for (const [index, [rows, depth, columns]] of SIZES.entries()) {
    for (const order of [0, 1, 2, 3]) {
      const dtype = (index + order) % 3 === 0 ? "float64" : "float32";
      const matrix = (shape: number[], isTurned: number) =>
        isTurned
          ? transposed(dice.dense(dtype, shape.toReversed(), values))
          : dice.dense(dtype, shape, values);
      const factors = [matrix([rows, depth], order & 1), matrix([depth, columns], order & 2)];
      yield {
        label: `${dtype} ${rows} by ${depth} by ${columns}, in order ${order}`,
        operands: [dice.dense(dtype, [rows, columns]), ...factors, dice.dense(dtype, [columns], values)],
        run: (kernels, [out, left, right, bias]) => kernels.affine(out, left, right, bias),
      };
      if (dtype !== "float64") continue;
      yield {
        label: `subtracting ${rows} by ${depth} by ${columns}, in order ${order}`,
        operands: [matrix([rows, columns], order & 1), ...factors],
        run: (kernels, [target, left, right]) => kernels.subtractProduct(target, left, right),
      };
    }
  }
  const geometry = { stride: [1, 1], dilation: [1, 1], padding: [2, 2], groups: 1 };
  const [input, output, weight] = [
    [3, 40, 37, 41],
    [3, 70, 37, 41],
    [70, 40, 3, 3],
  ];
  yield {
    label: "a convolution of several boxes and blocks of channels, and its gradients",
    operands: [output, input, weight, output, input, weight].map((shape) =>
      dice.dense("float32", shape, values),
    ),
    run(kernels, [out, inputGrad, weightGrad, grad, images, taps]) {
      kernels.convolution(out, images, taps, undefined, geometry);
      kernels.convolutionInputGradient(inputGrad, grad, taps, geometry);
      kernels.convolutionWeightGradient(weightGrad, grad, images, geometry);
    },
  };
}

/** These hold fractions, whose sums would round differently if they were made in another order. */
export const roundedProducts = () => products("wide");

/** The plain loops would take too long, so WebAssembly gives the answers, which are whole numbers. */
export function checkLargeProducts(): void {
  for (const example of products("small")) {
    setThreads(1);
    const expected = outcome(example, wasmKernels);
    for (const threads of [1, 5]) {
      setThreads(threads);
      for (const actual of onEachSet(() => outcome(example, nativeKernels))) {
        if (actual.every((elements, index) => elements.every((value, at) => value === expected[index][at])))
          continue;
        throw new Error(`Wrong on ${threads} threads: ${example.label}`);
      }
    }
  }
}
