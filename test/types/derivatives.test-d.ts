import { customGradient, grad, hessian, jacobian, ones, randn, type Shape, type Tensor } from "shapewise";
import { expectTypeOf, test } from "vitest";

const x = randn([2, 3]).requiresGrad_();
const w = randn([3], { dtype: "float64" }).requiresGrad_();

test("grad types each result as its input", () => {
  expectTypeOf(grad(x.mul(w).sum(), [x, w], { createGraph: true })).toEqualTypeOf<
    [Tensor<[2, 3]>, Tensor<[3], "float64">]
  >();
  expectTypeOf(grad(x.sum(), x)).toEqualTypeOf<[Tensor<[2, 3]>]>();
  expectTypeOf(grad(x.sum(), [x].slice())).toEqualTypeOf<Tensor<[2, 3]>[]>();
  grad(x, [x], { gradOutputs: ones([2, 3]) });
  // @ts-expect-error not a scalar
  grad(x, [x]);
  // @ts-expect-error a seed of another shape
  grad(x, [x], { gradOutputs: ones([3, 2]) });
});

test("backward takes its options with or without a seed", () => {
  x.sum().backward({ retainGraph: true });
  x.sum().backward(undefined, { createGraph: true });
  x.backward(ones([2, 3]), { createGraph: true });
  // @ts-expect-error not a scalar
  x.backward({ retainGraph: true });
  // @ts-expect-error no such option
  x.sum().backward({ retainGraph: true, keep: true });
});

test("jacobian and hessian join shapes", () => {
  expectTypeOf(jacobian((input) => input.sum(1), x)).toEqualTypeOf<Tensor<[2, 2, 3]>>();
  expectTypeOf(jacobian((input) => input.sum(), w)).toEqualTypeOf<Tensor<[3], "float64">>();
  expectTypeOf(hessian((input) => input.square().sum(), x)).toEqualTypeOf<Tensor<[2, 3, 2, 3]>>();
  // @ts-expect-error not a scalar
  hessian((input) => input.square(), x);
  // @ts-expect-error not a float
  jacobian((input) => input.exp(), ones([2], { dtype: "int32" }));
});

test("sizes survive in generic code", () => {
  function slopes<B extends number, T extends number>(
    input: Tensor<[B, T]>,
  ): [Tensor<[B, B, T]>, Tensor<[B, T, B, T]>, Tensor<[B, T]>] {
    return [
      jacobian((each) => each.sum(1), input),
      hessian((each) => each.sum(), input),
      grad(input.sum(), [input])[0],
    ];
  }
  function ofAnyShape<S extends Shape>(input: Tensor<S>): Tensor<S> {
    return jacobian((each) => each.sum(), input);
  }
  expectTypeOf(slopes(x)[0]).toEqualTypeOf<Tensor<[2, 2, 3]>>();
  expectTypeOf(ofAnyShape(x)).toEqualTypeOf<Tensor<[2, 3]>>();
});

test("customGradient keeps the signature, and checks the gradients", () => {
  const total = customGradient((input: Tensor<[3]>, scale: number) => ({
    value: input.sum().mul(scale),
    backward: (upstream) => [upstream.expand([3]).mul(scale)],
  }));
  expectTypeOf(total).toEqualTypeOf<(input: Tensor<[3]>, scale: number) => Tensor<[]>>();

  const through = customGradient(<S extends Shape>(input: Tensor<S>) => ({
    value: input.round(),
    backward: (upstream: Tensor<S>) => [upstream],
  }));
  expectTypeOf(through(x)).toEqualTypeOf<Tensor<[2, 3]>>();

  const inSteps = customGradient((input: Tensor<[3]>) => {
    const value = input.exp();
    return { value, backward: (upstream) => [upstream.mul(value)] };
  });
  expectTypeOf(inSteps).toEqualTypeOf<(input: Tensor<[3]>) => Tensor<[3]>>();

  // @ts-expect-error the gradient has the result's shape, not the argument's
  customGradient((input: Tensor<[3]>) => ({ value: input.sum(), backward: (upstream) => [upstream] }));
  // @ts-expect-error a gradient is missing
  customGradient((a: Tensor<[3]>, b: Tensor<[3]>) => ({
    value: a.add(b),
    backward: (upstream) => [upstream],
  }));
});
