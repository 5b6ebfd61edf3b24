// Convolution against its definition, on small whole numbers, for which every method must be exact.
import { setBackend } from "shapewise";
import { afterEach, expect, it } from "vitest";
import { numbersOf } from "../../../src/backends/js/numbers.js";
import { wasmBackend } from "../../../src/backends/wasm/index.js";
import { referenceKernels, wasmKernels } from "../chains.js";
import { getEngine } from "../../../src/backends/wasm/engine.js";
import { convGeometry, convShape } from "../../../src/ops/spatial/rules/conv.js";
import { Dice, FLOATS } from "../properties/random-operands.js";

/** Calls `visit` with the flat indices of the output, the pixel and the weight of every product. */
function forEachProduct(input, weight, output, { stride, dilation, padding, groups }, visit) {
  const [batch, outputs, rows, columns] = output;
  for (let at = 0; at < batch * outputs * rows * columns; at++) {
    const [column, row] = [at % columns, Math.floor(at / columns) % rows];
    const plane = Math.floor(at / columns / rows);
    const [image, filter] = [Math.floor(plane / outputs), plane % outputs];
    const firstPlane = image * input[1] + Math.floor(filter / (outputs / groups)) * weight[1];
    let tap = filter * weight[1] * weight[2] * weight[3];
    for (let channel = 0; channel < weight[1]; channel++) {
      for (let down = 0; down < weight[2]; down++) {
        const y = row * stride[0] + down * dilation[0] - padding[0] / 2;
        for (let across = 0; across < weight[3]; across++, tap++) {
          const x = column * stride[1] + across * dilation[1] - padding[1] / 2;
          if (y < 0 || y >= input[2] || x < 0 || x >= input[3]) continue;
          visit(at, ((firstPlane + channel) * input[2] + y) * input[3] + x, tap);
        }
      }
    }
  }
}

function check(dice: Dice, dtype, inputShape, weightShape, settings, byTiles = false) {
  const geometry = convGeometry("", 2, weightShape, settings);
  const shape = convShape("", inputShape, weightShape, geometry);
  const [weight, bias, grad, packed] = [weightShape, [shape[1]], shape, inputShape].map((sizes) =>
    dice.dense(dtype, sizes),
  );
  const input = dice.input(dtype, inputShape);
  referenceKernels.copy(packed, input);
  if (byTiles) numbersOf(weight).forEach((tap, at, taps) => (taps[at] = tap || 1));
  const results = [shape, inputShape, weightShape].map((sizes) => dice.dense(dtype, sizes));

  // Whole storages are compared, to show a write that strays.
  const expected = results.map(({ storage }) => storage.elements().slice());
  const [out, inputGrad, weightGrad] = results.map(({ layout: { offset, numel } }, index) =>
    expected[index].subarray(offset, offset + numel).fill(0),
  );
  const [pixels, taps, biases, grads] = [packed, weight, bias, grad].map(numbersOf);
  out.forEach((_, at) => (out[at] = biases[Math.floor(at / shape[2] / shape[3]) % shape[1]]));
  forEachProduct(inputShape, weightShape, shape, geometry, (at, pixel, tap) => {
    out[at] += pixels[pixel] * taps[tap];
    inputGrad[pixel] += grads[at] * taps[tap];
    weightGrad[tap] += grads[at] * pixels[pixel];
  });

  const operands = [input, weight, bias, grad, ...results];
  for (const { storage } of operands) storage.retain();
  if (byTiles)
    expect(wasmBackend.kernels.convolution!(results[0], input, weight, bias, geometry)).toBe(
      arena.limit > 2 ** 15,
    );
  wasmKernels.convolution(results[0], input, weight, bias, geometry);
  wasmKernels.convolutionInputGradient(results[1], grad, weight, geometry);
  wasmKernels.convolutionWeightGradient(results[2], grad, input, geometry);
  const faults = results.map(({ storage }, index) =>
    storage.elements().findIndex((value, at) => value !== expected[index][at]),
  );
  for (const { storage } of operands) storage.release();
  expect(faults, JSON.stringify({ dtype, inputShape, weightShape, settings })).toEqual([-1, -1, -1]);
}

function checkTiles(dice: Dice, inputShape, padding) {
  const weightShape = [16 + dice.below(4), inputShape[1], 3, 3];
  check(dice, "float32", inputShape, weightShape, { padding }, true);
}

setBackend("wasm");
const { arena } = getEngine()!;
const START = 32 * 2 ** 20;

afterEach(() => arena.reset(START, 2 ** 32));

it("is exact for any settings", () => {
  const dice = new Dice(1);
  const pair = (least, count) => [least + dice.below(count), least + dice.below(count)];
  for (let done = 0; done < 200; done++) {
    const [groups, [outputs, inputs]] = [1 + dice.below(3), pair(1, 5)];
    const settings = { groups, stride: pair(1, 3), dilation: pair(1, 2), padding: pair(0, 4) };
    const inputShape = [1 + dice.below(3), inputs * groups, ...pair(7, 14)];
    check(dice, dice.pick(FLOATS), inputShape, [outputs * groups, inputs, ...pair(1, 4)], settings);
  }
});

it("is exact by Winograd's tiles, at odd and even sizes and in pieces", () => {
  const dice = new Dice(2);
  for (let done = 0; done < 24; done++) {
    checkTiles(dice, [5, 16 + dice.below(3), 11 + dice.below(4), 8 + done], [dice.below(4), dice.below(4)]);
  }
  checkTiles(dice, [1, 64, 45, 43], 1);
  checkTiles(dice, [25, 64, 7, 7], 1);
});

it.each([
  ["too small for them", START, START + 16 * 1024],
  ["across 2 GB", 2 ** 31 - 2 ** 16, 2 ** 32],
  ["just under 4 GB", 2 ** 32 - 2 ** 20, 2 ** 32],
])("is exact in an arena %s", (_, start, end) => {
  arena.reset(start, end);
  checkTiles(new Dice(3), [2, 16, 13, 13], 1);
});
