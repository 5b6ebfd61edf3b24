import { type Dim, dims, type Dims, type Tensor, times, type Times, zeros } from "shapewise";
import { Linear, ModuleWith, Sequential } from "shapewise/nn";
import { expectTypeOf, test } from "vitest";

type Config = Dims<"width" | "classes"> & { depth: number };

export class Head extends ModuleWith<Config> {
  project = new Linear(this.width, this.classes);

  forward<B extends number>(x: Tensor<[B, Dim<"width">]>): Tensor<[B, Dim<"classes">]> {
    // @ts-expect-error the input must be [..., width]
    this.project.forward(this.project.forward(x));
    return this.project.forward(x);
  }
}

export class Widen<C extends number> extends ModuleWith<{ width: C }> {
  project = new Linear(this.width, times(2, this.width));

  forward<B extends number>(x: Tensor<[B, C]>): Tensor<[B, Times<2, C>]> {
    return this.project.forward(x);
  }
}

test("the settings keep their types", () => {
  const head = new Head({ ...dims({ width: 4, classes: 3 }), depth: 2 });
  expectTypeOf(head.config).toEqualTypeOf<Config>();
  expectTypeOf(head.eval()).toEqualTypeOf<Head>();
  expectTypeOf(head.forward(zeros([5, head.width]))).toEqualTypeOf<Tensor<[5, Dim<"classes">]>>();
  // @ts-expect-error the layers were built from it
  head.depth = 3;
  // @ts-expect-error depth is missing
  new Head(dims({ width: 4, classes: 3 }));
});

test("a literal in the configuration stays one", () => {
  const layers = new Sequential(new Widen({ width: 4 }), new Widen({ width: 8 }));
  expectTypeOf(layers.forward(zeros([5, 4]))).toEqualTypeOf<Tensor<[5, 16]>>();
  // @ts-expect-error layer 0 does not fit
  layers.forward(zeros([5, 8]));
});

test("a setting may not hide a member", () => {
  // @ts-expect-error
  class Trained extends ModuleWith<{ training: boolean }> {}
  // @ts-expect-error
  class Directed extends ModuleWith<{ forward: boolean }> {}
  class Clashing extends ModuleWith<Config> {
    // @ts-expect-error
    depth = new Linear(2, 2);
  }
  return [Trained, Directed, Clashing];
});
