// What `Sequential` makes of a user's generic layers.
import {
  type DType,
  type FloorDiv,
  maxPool2d,
  type Minus,
  repeat,
  type Shape,
  type Tensor,
  zeros,
} from "shapewise";
import { type KeepsShape, Linear, Module, Sequential, type ShapeRule } from "shapewise/nn";
import { expectTypeOf, test } from "vitest";

class Block<C extends number> extends Module {
  constructor(readonly channels: C) {
    super();
  }
  forward<B extends number, H extends number, W extends number>(
    x: Tensor<[B, C, H, W]>,
  ): Tensor<[B, C, H, W]> {
    return x.relu();
  }
}

class Typed<Forward> extends Module {
  constructor(readonly forward: Forward) {
    super();
  }
}

class Ruled<Rule, Forward> extends Typed<Forward> {
  declare readonly shapeRule: Rule;
}

const down = <B extends number, H extends number, W extends number>(x: Tensor<[B, 8, H, W]>) =>
  maxPool2d(x, 2);
const up = <B extends number, H extends number, W extends number>(x: Tensor<[B, 8, H, W]>) =>
  repeat(x, "b c h w -> b c (h 2) (w 2)");
const crop = <B extends number, H extends number, W extends number>(x: Tensor<[B, 8, H, W]>) =>
  x.pad([-1, 0]);
const pool = <B extends number, H extends number, W extends number>(x: Tensor<[B, 8, H, W]>) => x.mean(2).mT;
const images = zeros([2, 8, 5, 16]);

test("sizes survive if they are kept, moved or rescaled", () => {
  expectTypeOf(new Sequential(new Block(8), new Block(8)).forward(images)).toEqualTypeOf<
    Tensor<[2, 8, 5, 16]>
  >();
  expectTypeOf(new Sequential(new Typed(down), new Typed(up)).forward(images)).toEqualTypeOf<
    Tensor<[2, 8, 4, 16]>
  >();
  expectTypeOf(new Sequential(new Typed(pool), new Linear(8, 3)).forward(images)).toEqualTypeOf<
    Tensor<[2, 16, 3]>
  >();
  // @ts-expect-error the second block has other channels
  new Sequential(new Block(8), new Block(4)).forward(images);
});

test("so do symbols, through a spread array too", <B extends number, H extends number>() => {
  const model = new Sequential(new Typed(down), ...[8, 8].map(() => new Block(8)), new Typed(down));
  const quarter = (x: Tensor<[B, 8, H, 16]>): Tensor<[B, 8, FloorDiv<H, 4>, 4]> => model.forward(x);
  expectTypeOf(quarter).toBeFunction();
});

test("so do a generic lead and dtype", () => {
  const firstThree = <Lead extends Shape, D extends DType>(x: Tensor<[...Lead, 16], D>) => x.narrow(-1, 0, 3);
  expectTypeOf(new Sequential(new Typed(firstThree)).forward(images)).toEqualTypeOf<Tensor<[2, 8, 5, 3]>>();
});

test("what the signature says is kept where the input says less", () => {
  const toFour = <B extends number>(x: Tensor<[B, number]>) => zeros([x.size(0), 4]);
  const widen = <Lead extends Shape>(x: Tensor<[...Lead, number]>) => x.narrow(-1, 0, 4);
  const [unknown, unranked]: [Tensor<[number, number]>, Tensor] = [zeros([2, 8]), zeros([2, 8])];
  expectTypeOf(new Sequential(new Typed(toFour)).forward(unknown)).toEqualTypeOf<Tensor<[number, 4]>>();
  expectTypeOf(new Sequential(new Typed(toFour)).forward(unranked)).toEqualTypeOf<Tensor<[number, 4]>>();
  expectTypeOf(new Sequential(new Typed(widen)).forward(unknown)).toEqualTypeOf<Tensor<[number, 4]>>();
  expectTypeOf(new Sequential(new Typed(widen)).forward(unranked)).toEqualTypeOf<Tensor<[...number[], 4]>>();
});

test("any other formula is unknown, until a rule gives it", () => {
  interface CropRule extends ShapeRule {
    output: this["input"] extends [...infer Front extends Shape, infer Width extends number]
      ? [...Front, Minus<Width, 1>]
      : never;
  }
  expectTypeOf(new Sequential(new Typed(crop)).forward(images)).toEqualTypeOf<Tensor<[2, 8, 5, number]>>();
  expectTypeOf(new Sequential(new Ruled<CropRule, typeof crop>(crop)).forward(images)).toEqualTypeOf<
    Tensor<[2, 8, 5, 15]>
  >();
});

test("a rule that contradicts forward is caught", () => {
  const keeping = <Forward extends (x: never) => unknown>(forward: Forward) =>
    new Ruled<KeepsShape, Forward>(forward);
  // @ts-expect-error it halves
  new Sequential(keeping(down)).forward(images);
  // @ts-expect-error it crops
  new Sequential(keeping(crop)).forward(images);
  // @ts-expect-error it drops an axis
  new Sequential(keeping(pool)).forward(images);
  // @ts-expect-error it changes the dtype
  new Sequential(keeping((x: Tensor) => x.gt(0))).forward(images);
  expectTypeOf(new Sequential(keeping((x: Tensor) => x)).forward(images)).toEqualTypeOf(images);
});
