import type { CheckKeys } from "../../../../types/core/arguments.js";
import type { Checked, Then } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type {
  CheckDifferentiable,
  CheckGradientShape,
  CheckImplicitSeed,
} from "../../../../types/rules/gradients/gradient.js";
import type { Gated, Provably } from "../../../../types/size/probe.js";
import { RawTensor } from "../../../autograd/raw-tensor.js";
import { defineGetters, defineMethods } from "../../seam.js";
import {
  backward,
  detach,
  lendGrad,
  requiresGrad,
  requiresGrad_,
  retainGrad,
  setGrad,
} from "../gradients.js";

/** The options of `backward`. */
export interface BackwardOptions {
  /** Keeps the graph, so that a backward pass can run through it again. By default it follows `createGraph`. */
  readonly retainGraph?: boolean | undefined;
  /** Records the backward pass, so that the gradients can be differentiated in turn. */
  readonly createGraph?: boolean | undefined;
}

type IsSeed<Argument, Gate> = Provably<Gated<Argument, Gate>, TensorLike>;

interface GradientCalls {
  /**
   * Makes this float tensor a leaf of the gradient graph: operations on it are recorded, and `backward()` adds to
   * its `grad`. With `false`, freezes a leaf again.
   *
   * @example
   * ```ts
   * const weight = randn([3, 2]).requiresGrad_(); // Tensor<[3, 2], "float32">
   * weight.requiresGrad_(false);
   * ```
   */
  requiresGrad_<Self extends TensorLike, Wanted extends boolean = true>(
    this: Checked<false extends Wanted ? never : CheckDifferentiable<"requiresGrad_", DTypeOf<Self>>, Self>,
    required?: Wanted,
  ): Self;

  /**
   * Makes `backward()` fill the `grad` of this result too; otherwise only leaves get one. Returns this tensor.
   *
   * @example
   * ```ts
   * const hidden = ones([2]).requiresGrad_().mul(3).retainGrad();
   * hidden.square().sum().backward();
   * hidden.grad?.toArray(); // [6, 6]
   * ```
   */
  retainGrad<Self extends TensorLike>(
    this: Checked<CheckDifferentiable<"retainGrad", DTypeOf<Self>>, Self>,
  ): Self;

  /**
   * A view of the same elements that is outside the gradient graph.
   *
   * @example
   * ```ts
   * const target = randn([4]).requiresGrad_().detach(); // Tensor<[4], "float32">
   * target.requiresGrad; // false
   * ```
   */
  detach<Self extends TensorLike>(this: Self): Self;

  /**
   * Adds the gradient of this tensor to the `grad` of every leaf that it was computed from, and frees the graph.
   *
   * Unless the tensor has one element it needs a `seed` of its own shape: the gradient to start from. It throws,
   * before any `grad` changes, if the graph was freed or a value that it needs was changed in place.
   *
   * @example
   * ```ts
   * const x = tensor([1, 2, 3]).requiresGrad_();
   * x.square().sum().backward();
   * x.grad?.toArray(); // [2, 4, 6]
   * x.exp().backward(ones([3]));
   * ```
   */
  backward<Self extends TensorLike, Seed extends TensorLike | BackwardOptions | undefined = undefined>(
    this: Checked<
      Then<
        CheckDifferentiable<"backward", DTypeOf<Self>>,
        Seed extends undefined
          ? CheckImplicitSeed<"backward", SizesOf<Self>>
          : IsSeed<Seed, Self> extends true
            ? never
            : CheckImplicitSeed<"backward", SizesOf<Self>>
      >,
      Self
    >,
    seedOrOptions?: Checked<
      Seed extends undefined
        ? never
        : IsSeed<Seed, Self> extends true
          ? CheckGradientShape<"backward", SizesOf<Self>, SizesOf<Seed>>
          : CheckKeys<"backward", Seed, BackwardOptions, Self>,
      Seed
    >,
    options?: BackwardOptions,
  ): void;
}

export interface GradientMethods extends GradientCalls {
  /**
   * Whether this tensor is in the gradient graph, as a leaf or as a result computed from one.
   *
   * @example
   * ```ts
   * ones([2]).requiresGrad_().exp().requiresGrad; // true
   * ```
   */
  readonly requiresGrad: boolean;

  /**
   * The sum of the gradients that `backward()` has found for this tensor, with its shape and dtype. Later passes
   * add to it in place; assign `undefined` to start again. No `scope` frees it.
   *
   * @example
   * ```ts
   * const x = ones([2]).requiresGrad_();
   * x.mul(3).sum().backward();
   * x.grad?.toArray(); // [3, 3]
   * x.grad = undefined;
   * ```
   */
  grad: this | undefined;
}

defineMethods<GradientCalls>({ requiresGrad_: [requiresGrad_, 1], retainGrad, detach, backward });
defineGetters<Pick<GradientMethods, "requiresGrad">>({ requiresGrad });
Object.defineProperty(RawTensor.prototype, "grad", {
  get(this: RawTensor): unknown {
    return lendGrad(this);
  },
  set(this: RawTensor, value: unknown): void {
    setGrad(this, value);
  },
  configurable: true,
});
