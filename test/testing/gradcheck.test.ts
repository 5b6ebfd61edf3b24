import { DTypeError, noGrad, ones, tensor } from "shapewise";
import { AssertionError, gradcheck } from "shapewise/testing";
import { describe, expect, it } from "vitest";

const float64 = (values) => tensor(values, { dtype: "float64" });

describe("gradcheck", () => {
  it("passes a right gradient, and hands indices through", () => {
    expect(gradcheck((x, index) => x.exp().gather(0, index), [float64([1, 2]), tensor([1n, 1n])])).toBe(true);
  });

  it("names the input and the derivative that are wrong", () => {
    const halfHidden = (scale, x) => x.mul(x.detach()).mul(scale);
    expect(() => gradcheck(halfHidden, [float64(1), float64([[1, 3]])])).toThrow(
      /2 of 4 derivatives differ for input 1\. The worst is of output \[0, 1\] by input \[0, 1\]: backward\(\) gives 3, finite differences give (6|5\.99)/,
    );
  });

  it("fails when the graph is cut altogether, or a derivative is NaN", () => {
    expect(() => gradcheck((x) => x.detach().exp(), float64([1]))).toThrow("backward() gives 0");
    expect(() => gradcheck((x) => x.sqrt(), float64([-1]))).toThrow(AssertionError);
  });

  it("does not pass a function that ignores its arguments", () => {
    const x = float64([1]).requiresGrad_();
    expect(() => gradcheck(() => x.exp(), [x])).toThrow("nothing was checked");
  });

  it("checks only the inputs that require a gradient, if any do", () => {
    expect(
      gradcheck((x, constant) => x.mul(constant.detach()), [float64([1]).requiresGrad_(), ones([1])]),
    ).toBe(true);
  });

  it("changes no values and no gradients", () => {
    const [x, outside] = [float64([1, 2]).requiresGrad_(), float64([3, 4]).requiresGrad_()];
    gradcheck((input) => input.mul(outside), x);
    expect([x.toArray(), x.grad, outside.grad]).toEqual([[1, 2], undefined, undefined]);
  });

  it("refuses what it cannot check", () => {
    expect(() => gradcheck((x) => x, ones([1]))).toThrow("input 0 is float32");
    expect(() => gradcheck((x) => x.to("float32"), float64([1]))).toThrow("the result is float32");
    expect(() => gradcheck((x) => x, tensor([1n]))).toThrow(DTypeError);
    expect(() => gradcheck((x) => x, ones([5000], { dtype: "float64" }))).toThrow("Use smaller tensors");
    expect(() => noGrad(() => gradcheck((x) => x, float64([1])))).toThrow("inside noGrad");
  });
});
