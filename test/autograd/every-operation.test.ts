// Every public operation is either checked against finite differences here, or listed as having no gradient.
// The Network family has its own such test.
import * as sw from "shapewise";
import { gradcheck } from "shapewise/testing";
import { describe, expect, it } from "vitest";
import * as network from "../../src/ops/network/api/index.js";

const words = (text) => text.trim().split(/\s+/);
const each = (names, make) => Object.fromEntries(words(names).map((name) => [name, make(name)]));

/** Distinct values from 0.2 to 2.2, clear of zero, of whole numbers and of each other. */
function sample(shape, phase) {
  const count = shape.reduce((product, size) => product * size, 1);
  const values = Float64Array.from({ length: count }, (_, index) => 1.2 + Math.sin(2.3 * index + phase));
  return sw.tensor(values, { shape });
}

const samples = () => [sample([2, 3], 0.1), sample([3], 1), sample([2, 3, 2], 2)];

const MASK = sw.tensor([true, false, true]);
const REPEATING = sw.tensor([
  [2n, 0n, 2n],
  [1n, 1n, 0n],
]);
const DISTINCT = sw.tensor([
  [2n, 0n],
  [1n, 2n],
]);

const UNARY = `neg abs sign square relu floor ceil round trunc exp expm1 log log1p log2 sqrt rsqrt reciprocal sin cos tanh
  sigmoid erf nanToNum`;
const BINARY = "add sub mul div pow remainder floorDivide maximum minimum";
const SIGNED = words("abs sign relu");

// Each takes some of a matrix [2, 3], a row [3], a cube [2, 3, 2].
const METHODS = {
  ...each(
    UNARY,
    (name) =>
      ({ matrix }) =>
        matrix.sub(SIGNED.includes(name) ? 1.2 : 0)[name](),
  ),
  ...each(
    BINARY,
    (name) =>
      ({ matrix, row }) =>
        matrix[name](row),
  ),
  ...each(
    "sum mean nanmean prod amax amin var std norm logsumexp cumsum softmax logSoftmax",
    (name) =>
      ({ cube }) =>
        cube[name](1),
  ),
  ...each(
    "max min sort",
    (name) =>
      ({ matrix }) =>
        matrix[name](1).values,
  ),
  ...each(
    "clone contiguous flatten diagonal tril triu trace",
    (name) =>
      ({ matrix }) =>
        matrix.T[name](),
  ),
  ...each(
    "T mT",
    (name) =>
      ({ cube }) =>
        cube[name],
  ),
  ...each(
    "reshape view",
    (name) =>
      ({ matrix }) =>
        matrix[name]([3, 2]),
  ),
  ...each(
    "unsqueeze expandDims",
    (name) =>
      ({ matrix }) =>
        matrix[name](1),
  ),
  ...each(
    "expand broadcastTo",
    (name) =>
      ({ matrix }) =>
        matrix.unsqueeze(1)[name]([2, 2, 2, 3]),
  ),
  ...each(
    "transpose movedim select",
    (name) =>
      ({ cube }) =>
        cube[name](2, 0),
  ),
  ...each(
    "split chunk",
    (name) =>
      ({ matrix }) =>
        sw.cat([...matrix[name](2, 1)].reverse(), 1),
  ),
  ...each(
    "matmul mm",
    (name) =>
      ({ matrix, cube }) =>
        matrix[name](cube.select(0, 1)),
  ),
  ...each(
    "dot outer",
    (name) =>
      ({ matrix, row }) =>
        row[name](matrix.select(0, 1)),
  ),
  clamp: ({ matrix, row }) => matrix.clamp(row, 2),
  topk: ({ matrix }) => matrix.topk(2).values,
  unflatten: ({ cube }) => cube.flatten().unflatten(0, [4, 3]),
  squeeze: ({ matrix }) => matrix.slice(":1").squeeze(0),
  permute: ({ cube }) => cube.permute([1, 2, 0]),
  flip: ({ matrix }) => matrix.flip([1]),
  narrow: ({ matrix }) => matrix.narrow(1, 1, 2),
  unbind: ({ matrix }) => matrix.unbind(1)[2],
  slice: ({ cube }) => cube.slice(1, "::-2", null),
  indexSelect: ({ matrix }) => matrix.indexSelect(1, REPEATING.select(0, 0)),
  gather: ({ matrix }) => matrix.gather(1, REPEATING),
  scatter: ({ matrix, cube }) => matrix.scatter(1, DISTINCT, cube.select(1, 0)),
  scatterAdd: ({ matrix, cube }) => matrix.scatterAdd(1, REPEATING, cube.select(2, 0)),
  maskedFill: ({ matrix, row }) => matrix.maskedFill(MASK, row.select(0, 1)),
  maskedSelect: ({ matrix }) => matrix.maskedSelect(MASK),
  to: ({ matrix }) => matrix.to("float64"),
  repeat: ({ matrix }) => matrix.repeat([2, 1, 2]),
  roll: ({ matrix }) => matrix.roll(1, 1),
  pad: ({ cube }) => cube.pad([1, -1, 0, 2]).pad([1, 1], { mode: "reflect" }),
  mv: ({ matrix, row }) => matrix.mv(row),
  bmm: ({ cube }) => cube.bmm(cube.mT),
  cosineSimilarity: ({ matrix, row }) => matrix.cosineSimilarity(row),
  assertShape: ({ matrix }) => matrix.assertShape([2, 3]),
};

/** Writes to a copy of the matrix with the in-place form of a method. */
const inPlace =
  (name) =>
  ({ matrix, row, cube }) => {
    const target = matrix.sub(SIGNED.includes(name) ? 1.2 : 0);
    const operands = {
      ...each(`${BINARY} copy`, () => [row]),
      fill: [row.select(0, 1)],
      clamp: [row, 2],
      scatter: [1, DISTINCT, cube.select(1, 0)],
      scatterAdd: [1, REPEATING, cube.select(2, 0)],
      maskedFill: [MASK, 3],
    };
    target[`${name}_`](...(operands[name] ?? []));
    return target;
  };

for (const name of words(`${UNARY} ${BINARY} clamp copy fill zero scatter scatterAdd maskedFill tril triu`)) {
  METHODS[`${name}_`] = inPlace(name);
}

const byName = { ...sw };

const FUNCTIONS = {
  ...each(
    `${BINARY} matmul mv cosineSimilarity`,
    (name) =>
      ({ matrix, row }) =>
        byName[name](matrix, row),
  ),
  ...each(
    "cat stack",
    (name) =>
      ({ matrix, cube }) =>
        byName[name]([matrix, cube.select(2, 0), matrix], 1),
  ),
  ...each(
    "dot outer",
    (name) =>
      ({ matrix, row }) =>
        byName[name](row, matrix.select(0, 1)),
  ),
  mm: ({ matrix }) => sw.mm(matrix, matrix.T),
  bmm: ({ cube }) => sw.bmm(cube.mT, cube),
  where: ({ matrix, row }) => sw.where(MASK, matrix, row),
  einsum: ({ matrix, row, cube }) => sw.einsum("ij,j,iji->j", matrix, row, cube),
  rearrange: ({ cube }) => sw.rearrange(cube, "a b c -> (c a) b"),
  reduce: ({ cube }) => sw.reduce(cube, "a b c -> c a", "prod"),
  repeat: ({ matrix }) => sw.repeat(matrix, "a b -> b (a 2)"),
};

const COMPARISONS = `eq ne lt le gt ge notEqual less lessEqual greater greaterEqual logicalAnd logicalOr logicalXor equal
  allclose isclose`;

const METHODS_WITHOUT_GRADIENT =
  words(`${COMPARISONS} logicalNot isnan isinf isfinite all any argmax argmin argsort nonzero
  uniform_ normal_ bernoulli_ bernoulli multinomial requiresGrad_ requiresGrad grad retainGrad detach backward dispose isDisposed dtype
  shape ndim numel strides device size isContiguous item toArray toTypedArray toString toJSON hasShape`);

const FUNCTIONS_WITHOUT_GRADIENT =
  words(`${COMPARISONS} oneHot tensor tensorFromJSON zeros ones empty full eye arange linspace
  zerosLike onesLike emptyLike fullLike rand randn randint randperm randLike randnLike bernoulli multinomial manualSeed
  Generator defaultGenerator isTensor dim times plus noGrad scope memoryUsage setThreads
  ShapeError DTypeError FormatError DisposedError`);

const INTERNAL = words("constructor storage withLayout hold sharesStorageWith");

describe.each([
  [
    "method",
    METHODS,
    [...METHODS_WITHOUT_GRADIENT, ...INTERNAL],
    Object.getOwnPropertyNames(Object.getPrototypeOf(MASK)),
  ],
  ["function", FUNCTIONS, [...FUNCTIONS_WITHOUT_GRADIENT, ...Object.keys(network)], Object.keys(sw)],
])("the %s", (_, checks, exempt, published) => {
  it("lists are complete", () => {
    expect(published.toSorted()).toEqual([...Object.keys(checks), ...exempt].toSorted());
  });

  it.each(Object.keys(checks))("%s has the gradient that finite differences give", (name) => {
    const compute = (matrix, row, cube) => checks[name]({ matrix, row, cube });
    expect(gradcheck(compute, samples())).toBe(true);
  });

  it.each(Object.keys(checks))("%s keeps it when part of its result is overwritten", (name) => {
    const compute = (matrix, row, cube) => {
      const result = checks[name]({ matrix: matrix.clone(), row: row.clone(), cube: cube.clone() });
      const lead = Array.from(result.shape, () => -1);
      if (result.ndim > 0) result.slice(...lead).mul_(row.select(0, 0));
      return result;
    };
    try {
      gradcheck(compute, samples());
    } catch (error) {
      // Operations such as exp need their own result, and must then say so.
      expect(error.message).toContain("has been changed in place");
    }
  });
});
