// What `init` does. Scales are computed in PyTorch's order, so that they round as its do.
import type { RawTensor } from "../autograd/raw-tensor.js";
import { needFloat } from "../core/rules/dtype-needs.js";
import { elementCount } from "../core/rules/sizes.js";
import { withTemporaries } from "../core/scope.js";
import { showValue } from "../core/show.js";
import { qr } from "../linalg/qr.js";
import { checkMatrixAxes } from "../linalg/rules/matrices.js";
import { checkOptions, expectAmount, expectTensor, readChoice } from "../ops/arguments.js";
import { emptyLike, eye, full } from "../ops/create/create.js";
import { add, mul } from "../ops/elementwise/arithmetic.js";
import { clamp } from "../ops/elementwise/clamp.js";
import { copy_, fill_ } from "../ops/elementwise/overwrite.js";
import { erfinv } from "../ops/elementwise/special.js";
import { erf, sign } from "../ops/elementwise/unary.js";
import { noGrad } from "../ops/gradients/gradients.js";
import type { GeneratorOption } from "../ops/random/generator.js";
import { normal_, randn, uniform_ } from "../ops/random/random.js";
import { item } from "../ops/values/read.js";
import { diagonal, transpose } from "../ops/view/axes.js";
import { reshape } from "../ops/view/reshape.js";
import type { GainOptions, KaimingOptions, Nonlinearity, TruncNormalOptions } from "./init.js";
import { checkTwoAxes } from "./rules/layers.js";

const GAINS: Record<Exclude<Nonlinearity, "leaky_relu">, number> = {
  linear: 1,
  conv1d: 1,
  conv2d: 1,
  conv3d: 1,
  conv_transpose1d: 1,
  conv_transpose2d: 1,
  conv_transpose3d: 1,
  sigmoid: 1,
  tanh: 5 / 3,
  relu: Math.SQRT2,
  selu: 3 / 4,
};

function expectFinite(operation: string, name: string, value: unknown): number {
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw new RangeError(`${operation}: ${name} must be a finite number; got ${showValue(value)}`);
}

function gainFor(operation: string, given: unknown, slope: unknown): number {
  const name = readChoice(operation, "nonlinearity", given, ["leaky_relu", ...Object.keys(GAINS)]);
  const leak = expectFinite(operation, "the slope", slope);
  return name === "leaky_relu" ? Math.sqrt(2 / (1 + leak ** 2)) : Reflect.get(GAINS, name);
}

/** Runs `fill` on the caller's tensor, unrecorded, and gives that tensor. */
function filling(operation: string, given: unknown, fill: (weight: RawTensor) => unknown): RawTensor {
  const weight = expectTensor(operation, given);
  noGrad(() => withTemporaries(() => void fill(weight)));
  return weight;
}

/** How many inputs and outputs each unit has. An empty weight has no values for these to scale. */
function fansOf(
  operation: string,
  { dtype, layout: { shape } }: RawTensor,
): { fan_in: number; fan_out: number } {
  needFloat(operation, dtype);
  checkMatrixAxes(operation, shape);
  const window = elementCount(shape.slice(2));
  return { fan_in: shape[1] * window || 1, fan_out: shape[0] * window || 1 };
}

/** Fills with values of mean 0 and this deviation. */
type Spread = (weight: RawTensor, std: number, options: GeneratorOption) => RawTensor;

const evenly: Spread = (weight, std, options) =>
  uniform_(weight, -Math.sqrt(3) * std, Math.sqrt(3) * std, options);
const normally: Spread = (weight, std, options) => normal_(weight, 0, std, options);

function kaiming(
  operation: string,
  spread: Spread,
  given: unknown,
  options: KaimingOptions | undefined,
): RawTensor {
  checkOptions(operation, options, ["a", "mode", "nonlinearity", "generator"]);
  const mode = readChoice(operation, "mode", options?.mode, ["fan_in", "fan_out"]);
  const gain = gainFor(operation, options?.nonlinearity, options?.a ?? 0);
  return filling(operation, given, (weight) =>
    spread(weight, gain / Math.sqrt(fansOf(operation, weight)[mode]), { generator: options?.generator }),
  );
}

function readGain(operation: string, options: GainOptions | undefined): number {
  checkOptions(operation, options, ["gain", "generator"]);
  return expectAmount(operation, "gain", options?.gain ?? 1);
}

function xavier(
  operation: string,
  spread: Spread,
  given: unknown,
  options: GainOptions | undefined,
): RawTensor {
  const gain = readGain(operation, options);
  return filling(operation, given, (weight) => {
    const { fan_in, fan_out } = fansOf(operation, weight);
    spread(weight, gain * Math.sqrt(2 / (fan_in + fan_out)), { generator: options?.generator });
  });
}

function orthogonal_(given: unknown, options?: GainOptions): RawTensor {
  const gain = readGain("orthogonal_", options);
  return filling("orthogonal_", given, (weight) => {
    const { dtype, layout } = weight;
    const [columns, rows] = [fansOf("orthogonal_", weight).fan_in, layout.shape[0]];
    if (layout.numel === 0) return;
    const tall = (matrix: RawTensor): RawTensor => (rows < columns ? transpose(matrix, 0, 1) : matrix);
    const { Q, R } = qr(tall(randn([rows, columns], { dtype, generator: options?.generator })));
    // With R's diagonal made positive, every orthogonal matrix is as likely as any other.
    copy_(weight, reshape(tall(mul(Q, mul(sign(diagonal(R)), gain))), layout.shape));
  });
}

function truncNormal_(given: unknown, options?: TruncNormalOptions): RawTensor {
  const name = "truncNormal_";
  checkOptions(name, options, ["mean", "std", "a", "b", "generator"]);
  const read = (option: "mean" | "std" | "a" | "b", usual: number): number =>
    expectFinite(name, option, options?.[option] ?? usual);
  const [mean, std, low, high] = [read("mean", 0), read("std", 1), read("a", -2), read("b", 2)];
  if (std <= 0) throw new RangeError(`${name}: std must be above 0; got ${std}`);
  if (low > high) throw new RangeError(`${name}: a is above b (${low} and ${high})`);
  return filling(name, given, (weight) => {
    needFloat(name, weight.dtype);
    const [from, to] = [low, high].map((bound) =>
      Number(item(erf(full([], (bound - mean) / std / Math.SQRT2, { dtype: "float64" })))),
    );
    const shares = uniform_(emptyLike(weight), from, to, { generator: options?.generator });
    copy_(weight, clamp(add(mul(erfinv(shares), std * Math.SQRT2), mean), low, high));
  });
}

function eye_(given: unknown): RawTensor {
  return filling("eye_", given, (weight) => {
    const { shape } = weight.layout;
    checkTwoAxes("eye_", shape);
    copy_(weight, eye(shape[0], shape[1]));
  });
}

type Draw = (weight: unknown, first?: number, second?: number, options?: GeneratorOption) => RawTensor;

export const INITIALISERS = {
  kaimingUniform_: (weight: unknown, options?: KaimingOptions): RawTensor =>
    kaiming("kaimingUniform_", evenly, weight, options),
  kaimingNormal_: (weight: unknown, options?: KaimingOptions): RawTensor =>
    kaiming("kaimingNormal_", normally, weight, options),
  xavierUniform_: (weight: unknown, options?: GainOptions): RawTensor =>
    xavier("xavierUniform_", evenly, weight, options),
  xavierNormal_: (weight: unknown, options?: GainOptions): RawTensor =>
    xavier("xavierNormal_", normally, weight, options),
  orthogonal_,
  truncNormal_,
  uniform_: ((given, ...rest) =>
    filling("uniform_", given, (weight) => uniform_(weight, ...rest))) satisfies Draw,
  normal_: ((given, ...rest) =>
    filling("normal_", given, (weight) => normal_(weight, ...rest))) satisfies Draw,
  constant_: (given: unknown, value: unknown): RawTensor =>
    filling("constant_", given, (weight) => fill_(weight, value)),
  zeros_: (given: unknown): RawTensor => filling("zeros_", given, (weight) => fill_(weight, 0)),
  ones_: (given: unknown): RawTensor => filling("ones_", given, (weight) => fill_(weight, 1)),
  eye_,
  calculateGain: (nonlinearity: unknown, slope: unknown = 0.01): number =>
    gainFor("calculateGain", nonlinearity ?? null, slope),
};
