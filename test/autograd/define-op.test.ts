import { grad, hessian, memoryUsage, scope, tensor } from "shapewise";
import { assertClose, gradcheck } from "shapewise/testing";
import { expect, it } from "vitest";
import { defineOp } from "../../src/autograd/define-op.js";
import { onlyOnce } from "../../src/autograd/derived-rules.js";

const point = (): any => tensor([0.3, 1.1], { dtype: "float64" });

const sineAndCosine = defineOp<any, void, any>({
  name: "sincos",
  forward: ([x]) => [x.sin(), x.cos()],
  save: ({ output }) => output,
  gradient: ([forSine, forCosine]: any, { saved: [sine, cosine] }: any) => [
    cosine.mul(forSine ?? 0).sub(sine.mul(forCosine ?? 0)),
  ],
});

it("an operation may have several outputs, of which any can go unused or be freed", () => {
  const both = (x) => sineAndCosine([x]).reduce((left, right) => left.mul(right));
  const first = (x) => scope(() => sineAndCosine([x])[0]);
  for (const compute of [both, first]) expect(gradcheck(compute, point())).toBe(true);
  assertClose(
    hessian((x) => first(x).sum(), point()),
    hessian((x) => x.sin().sum(), point()),
  );
  assertClose(
    hessian((x) => both(x).sum(), point()),
    hessian((x) => x.sin().mul(x.cos()).sum(), point()),
  );
});

it("its graph is freed with the last of them", () => {
  const x = point().requiresGrad_();
  const before = memoryUsage().undisposed;
  scope(() => void grad(sineAndCosine([x])[1].sum(), [x], { createGraph: true }));
  expect(memoryUsage().undisposed).toBe(before);
});

it("a rule that works only once gives a first derivative, and refuses a second", () => {
  const cube = defineOp<any>({
    name: "cube",
    forward: ([x]) => x.pow(3),
    save: ({ inputs }) => inputs,
    gradient: onlyOnce("cube", (upstream: any, { saved: [x] }: any) => [upstream.mul(x.square()).mul(3)]),
  });
  expect(gradcheck((x): any => cube([x]), point())).toBe(true);
  expect(() => hessian((x): any => cube([x]).add(x.square()).sum(), point())).toThrow(
    "cube: its gradient cannot be differentiated again",
  );
});

it("nothing can be saved that has no history", () => {
  const careless = defineOp<any>({
    name: "careless",
    forward: ([x]) => x.exp(),
    save: ({ inputs: [x] }) => [x.exp()],
    gradient: () => [],
  });
  expect(() => careless([point().requiresGrad_()])).toThrow("neither an input nor an output");
});
