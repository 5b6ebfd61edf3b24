import type { Checked, Then } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type {
  CheckDifferentiable,
  CheckGradientShape,
  CheckImplicitSeed,
  JacobianRule,
} from "../../../../types/rules/gradients/gradient.js";
import type { CheckSynchronous } from "../../../../types/rules/values/synchronous.js";
import type { Result } from "../../../tensor/tensor.js";
import { call } from "../../seam.js";
import type { DerivativeOptions } from "../functional.js";
import type { BackwardOptions } from "./gradients-methods.js";
import * as custom from "../custom.js";
import * as functional from "../functional.js";
import * as ops from "../gradients.js";

/**
 * Runs `compute` without recording gradients, and returns its result. Use it for inference, and to change
 * parameters in place. An async function is refused, since its later part would be recorded after all.
 *
 * @example
 * ```ts
 * const weight = randn([3]).requiresGrad_();
 * const doubled = noGrad(() => weight.mul(2)); // Tensor<[3], "float32">
 * doubled.requiresGrad; // false
 * ```
 */
export function noGrad<Returned, Gate = unknown>(
  compute: Checked<CheckSynchronous<"noGrad", Returned, Gate>, () => Returned>,
): Returned;
export function noGrad(...values: unknown[]): unknown {
  return call<typeof noGrad>("noGrad", ops.noGrad, values);
}

export type { DerivativeOptions } from "../functional.js";
export type { BackwardOptions } from "./gradients-methods.js";

/** The options of `grad`. */
export interface GradOptions<Seed = TensorLike | undefined> extends BackwardOptions {
  /** The gradient to start from, in the output's shape. Only an output of one element can do without. */
  readonly gradOutputs?: Seed;
  /** Gives zeros for an input that the output was not computed from, instead of throwing. */
  readonly materializeGrads?: boolean | undefined;
}

/** A gradient for each input, with its type. */
type GradientsOf<Inputs> = Inputs extends readonly unknown[]
  ? { -readonly [Position in keyof Inputs]: Inputs[Position] }
  : [Inputs];

/**
 * The gradient of `output` for each of `inputs`, each typed as its input. No tensor's `grad` changes. With
 * `createGraph`, the results can be differentiated again.
 *
 * @example
 * ```ts
 * const x = tensor([1, 2, 3]).requiresGrad_();
 * const [slope] = grad(x.pow(3).sum(), [x], { createGraph: true });
 * const [curvature] = grad(slope.sum(), [x]);
 * curvature.toArray(); // [6, 12, 18]
 * ```
 */
export function grad<
  Output extends TensorLike,
  const Inputs extends readonly TensorLike[] | TensorLike,
  Seed extends TensorLike | undefined = undefined,
>(
  output: Checked<
    Then<
      CheckDifferentiable<"grad", DTypeOf<Output>>,
      Seed extends undefined
        ? CheckImplicitSeed<"grad", SizesOf<Output>>
        : CheckGradientShape<"grad", SizesOf<Output>, SizesOf<Seed>>
    >,
    Output
  >,
  inputs: Inputs,
  options?: GradOptions<Seed>,
): GradientsOf<Inputs>;
export function grad(...values: unknown[]): unknown {
  return call<typeof grad>("grad", functional.grad, values);
}

/**
 * Every derivative of `compute` at `input`: the result has the output's axes, and then the input's. It takes one
 * backward pass for each element of the output.
 *
 * @example
 * ```ts
 * const weight = randn([2, 3]);
 * jacobian((x) => weight.matmul(x).tanh(), randn([3])); // Tensor<[2, 3], "float32">
 * ```
 */
export function jacobian<Input extends TensorLike, Output extends TensorLike>(
  compute: (input: Input) => Output,
  input: Checked<CheckDifferentiable<"jacobian", DTypeOf<Input>>, Input>,
  options?: DerivativeOptions,
): Result<JacobianRule<SizesOf<Output>, SizesOf<Input>>, DTypeOf<Input>>;
export function jacobian(...values: unknown[]): unknown {
  return call<typeof jacobian>("jacobian", functional.jacobian, values);
}

/**
 * Every second derivative of a scalar function at `input`: the result has the input's axes twice.
 *
 * @example
 * ```ts
 * hessian((x) => x.prod(), tensor([2, 3])).toArray(); // [[0, 1], [1, 0]]
 * ```
 */
export function hessian<Input extends TensorLike, Output extends TensorLike = never>(
  compute: (input: Input) => Checked<CheckImplicitSeed<"hessian", SizesOf<Output>>, Output>,
  input: Checked<CheckDifferentiable<"hessian", DTypeOf<Input>>, Input>,
  options?: DerivativeOptions,
): Result<JacobianRule<SizesOf<Input>, SizesOf<Input>>, DTypeOf<Input>>;
export function hessian(...values: unknown[]): unknown {
  return call<typeof hessian>("hessian", functional.hessian, values);
}

/** What the function given to `customGradient` returns. */
export interface CustomResult<Values extends unknown[], Value> {
  /** The result. */
  readonly value: Value;
  /** From the result's gradient to one for each argument. `undefined` passes none, as to a number or a mask. */
  // Nothing is a `[never]`. It is there so that a returned array is read as a tuple.
  readonly backward: (upstream: NoInfer<Value>) => NoInfer<ArgumentGradients<Values>> | [never];
}

/** Arguments after the last tensor need no entry. */
type ArgumentGradients<Values> = Values extends [...infer Others, string | number | bigint | boolean]
  ? ArgumentGradients<Others> | OneForEach<Values>
  : OneForEach<Values>;

type OneForEach<Values> = { readonly [Position in keyof Values]: Values[Position] | undefined };

/**
 * Gives a function a gradient rule of your own, and keeps its signature. `backward` may use the arguments and
 * whatever was computed from them: as in a `scope`, those tensors are the function's own, and are freed with the
 * graph. It can be differentiated again, unless it reads their values into JavaScript; then that throws.
 *
 * @example
 * ```ts
 * const roundThrough = customGradient((x: Tensor<[3]>) => ({ value: x.round(), backward: (upstream) => [upstream] }));
 * const x = tensor([0.2, 1.7, 2.4]).requiresGrad_();
 * roundThrough(x).sum().backward();
 * x.grad?.toArray(); // [1, 1, 1]
 * ```
 */
export function customGradient<Values extends unknown[], Value extends TensorLike>(
  define: (...values: Values) => CustomResult<Values, Value>,
): (...values: Values) => Value;
export function customGradient(...values: unknown[]): unknown {
  return call<typeof customGradient>("customGradient", custom.customGradient, values);
}
