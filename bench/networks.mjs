// The workloads that are whole networks, with the plain arithmetic that checks each library's answer.
import { inputsOf } from "./inputs.mjs";

export const MLP = { batch: 128, features: 784, hidden: 256, classes: 10, lr: 1e-4 };
/** Each library takes this many steps before it reports a loss, so that the loss also checks its update. */
export const UNTIMED_STEPS = 2;
export const LABELS = Array.from({ length: MLP.batch }, (_, row) => row % MLP.classes);

/** The blocks of GPT-2's smallest model, but only two of them. */
export const GPT = { vocabulary: 1024, maxLength: 64, blocks: 2, heads: 12, headWidth: 64 };
export const TOKENS = Array.from({ length: GPT.maxLength }, (_, at) => (at * 389) % GPT.vocabulary);
const WIDTH = GPT.heads * GPT.headWidth;

/** Fixed numbers for each name, of a size that keeps activations near 1. libraries/pytorch_networks.py has the same. */
function weightsOf(shapesByName) {
  const shapes = Object.values(shapesByName);
  const entries = inputsOf({ shapes }).map((values, index) => {
    const shape = shapes[index];
    const data = values.map((value) => value / Math.sqrt(shape[1] ?? 1));
    return [Object.keys(shapesByName)[index], { shape, data }];
  });
  return Object.fromEntries(entries);
}

const layer = (name, ...shape) => ({ [`${name}.weight`]: shape, [`${name}.bias`]: [shape[0]] });

const MLP_SHAPES = { ...layer("0", MLP.hidden, MLP.features), ...layer("2", MLP.classes, MLP.hidden) };

const blockShapes = (block) => ({
  ...layer(`${block}.attention.query`, WIDTH, WIDTH),
  ...layer(`${block}.attention.key`, WIDTH, WIDTH),
  ...layer(`${block}.attention.value`, WIDTH, WIDTH),
  ...layer(`${block}.attention.output`, WIDTH, WIDTH),
  ...layer(`${block}.feedForward.expand`, 4 * WIDTH, WIDTH),
  ...layer(`${block}.feedForward.project`, WIDTH, 4 * WIDTH),
  ...layer(`${block}.attentionNorm`, WIDTH),
  ...layer(`${block}.feedForwardNorm`, WIDTH),
});

export const BLOCKS = Array.from({ length: GPT.blocks }, (_, index) => `blocks.${index}`);

const GPT_SHAPES = Object.assign(
  { "tokens.weight": [GPT.vocabulary, WIDTH], "positions.weight": [GPT.maxLength, WIDTH] },
  ...BLOCKS.map(blockShapes),
  layer("norm", WIDTH),
  { "head.weight": [GPT.vocabulary, WIDTH] },
);

export const mlpWeights = () => weightsOf(MLP_SHAPES);
export const gptWeights = () => weightsOf(GPT_SHAPES);

/**
 * The operations that the module at `url` builds. Each does so on its first call, which is not timed and gives a
 * promise, so that no other workload pays for the import.
 */
export function networksIn(url) {
  const entries = NETWORKS.map(({ operation }) => {
    let run;
    const build = async (input) => (run = await (await import(url))[operation](input))();
    return [operation, (input) => (run ? run() : build(input))];
  });
  return Object.fromEntries(entries);
}

// From here on, a matrix is an array of rows.

const sum = (values) => values.reduce((total, value) => total + value, 0);
const rowsOf = (data, width) =>
  Array.from({ length: data.length / width }, (_, row) =>
    Float64Array.from(data.subarray(row * width, (row + 1) * width)),
  );
const transposed = (rows) =>
  Array.from(rows[0], (_, column) => Float64Array.from(rows, (row) => row[column]));
const added = (left, right) => left.map((row, index) => row.map((value, at) => value + right[index][at]));

function dot(left, right) {
  let total = 0;
  for (let at = 0; at < left.length; at++) total += left[at] * right[at];
  return total;
}

/** `left @ right.T + bias` */
const project = (left, right, bias) =>
  left.map((row) => Float64Array.from(right, (other, at) => dot(row, other) + (bias?.[at] ?? 0)));

function softmax(row) {
  const powers = row.map(Math.exp);
  const total = sum(powers);
  return powers.map((power) => power / total);
}

const matricesOf = (weights) =>
  Object.fromEntries(
    Object.entries(weights).map(([name, { shape, data }]) => [name, rowsOf(data, shape.at(-1))]),
  );

function trainedLoss([pixels]) {
  const images = rowsOf(pixels, MLP.features);
  const parameters = Object.values(matricesOf(mlpWeights()));
  const [first, [firstBias], second, [secondBias]] = parameters;
  const [means, squares] = [0, 1].map(() => parameters.map((rows) => rows.map((row) => row.map(() => 0))));
  for (let step = 1; ; step++) {
    const hidden = project(images, first, firstBias).map((row) => row.map((value) => Math.max(value, 0)));
    const chances = project(hidden, second, secondBias).map(softmax);
    if (step > UNTIMED_STEPS) return [-sum(chances.map((row, at) => Math.log(row[LABELS[at]]))) / MLP.batch];

    const errors = chances.map((row, at) =>
      row.map((chance, label) => (chance - (label === LABELS[at])) / MLP.batch),
    );
    const blame = project(errors, transposed(second)).map((row, at) =>
      row.map((value, unit) => value * (hidden[at][unit] > 0)),
    );
    const gradientsOf = (outer, inputs) => [
      project(transposed(outer), transposed(inputs)),
      [transposed(outer).map(sum)],
    ];
    [...gradientsOf(blame, images), ...gradientsOf(errors, hidden)].forEach((rows, index) =>
      rows.forEach((grads, row) => {
        const [values, mean, square] = [parameters, means, squares].map((each) => each[index][row]);
        grads.forEach((grad, at) => {
          mean[at] = 0.9 * mean[at] + 0.1 * grad;
          square[at] = 0.999 * square[at] + 0.001 * grad * grad;
          const deviation = Math.sqrt(square[at] / (1 - 0.999 ** step));
          values[at] -= (MLP.lr * mean[at]) / (1 - 0.9 ** step) / (deviation + 1e-8);
        });
      }),
    );
  }
}

function attend(queries, keys, values) {
  const heads = Array.from({ length: GPT.heads }, (_, head) => {
    const [query, key, value] = [queries, keys, values].map((rows) =>
      rows.map((row) => row.subarray(head * GPT.headWidth, (head + 1) * GPT.headWidth)),
    );
    const scores = project(query, key).map((row, at) =>
      row.map((score, other) => (other > at ? -Infinity : score / Math.sqrt(GPT.headWidth))),
    );
    return project(scores.map(softmax), transposed(value));
  });
  return queries.map((_, at) => Float64Array.from(heads.flatMap((rows) => Array.from(rows[at]))));
}

function gptLogits() {
  const weights = matricesOf(gptWeights());
  const linear = (name, rows) => project(rows, weights[`${name}.weight`], weights[`${name}.bias`]?.[0]);
  const gelu = (x) => 0.5 * x * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (x + 0.044715 * x ** 3)));
  const norm = (name, rows) =>
    rows.map((row) => {
      const mean = sum(row) / WIDTH;
      const deviation = Math.sqrt(sum(row.map((value) => (value - mean) ** 2)) / WIDTH + 1e-5);
      return row.map(
        (value, at) =>
          ((value - mean) / deviation) * weights[`${name}.weight`][0][at] + weights[`${name}.bias`][0][at],
      );
    });
  let x = added(
    TOKENS.map((token) => weights["tokens.weight"][token]),
    weights["positions.weight"],
  );
  for (const block of BLOCKS) {
    const normed = norm(`${block}.attentionNorm`, x);
    const attended = attend(
      ...["query", "key", "value"].map((part) => linear(`${block}.attention.${part}`, normed)),
    );
    x = added(x, linear(`${block}.attention.output`, attended));
    const expanded = linear(`${block}.feedForward.expand`, norm(`${block}.feedForwardNorm`, x));
    x = added(
      x,
      linear(
        `${block}.feedForward.project`,
        expanded.map((row) => row.map(gelu)),
      ),
    );
  }
  return linear("head", norm("norm", x)).flatMap((row) => Array.from(row));
}

function computedOnce(compute) {
  let result;
  return (inputs, at) => (result ??= compute(inputs))[at];
}

// `parameters` and `settings` go to PyTorch's process with the rest of a workload.
export const NETWORKS = [
  {
    label: "training step, 784-256-10, batch 128, Adam",
    operation: "trainingStep",
    shapes: [[MLP.batch, MLP.features]],
    parameters: MLP_SHAPES,
    settings: { lr: MLP.lr, labels: LABELS, untimedSteps: UNTIMED_STEPS },
    length: 1,
    expected: computedOnce(trainedLoss),
  },
  {
    label: "GPT forward, 2 blocks of 768, 64 tokens",
    operation: "gptForward",
    shapes: [],
    parameters: GPT_SHAPES,
    settings: { tokens: TOKENS, blocks: BLOCKS, heads: GPT.heads },
    length: GPT.maxLength * GPT.vocabulary,
    expected: computedOnce(gptLogits),
  },
];
