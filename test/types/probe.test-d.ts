// The predicates that every rule rests on. They depend on how the compiler infers, so a new compiler
// version that breaks one should show up here first.
import { expectTypeOf, test } from "vitest";
import type { Box, Open } from "../../types/core/box.js";
import type { Shape } from "../../types/shape.js";
import type { SameSize } from "../../types/size/compare.js";
import type { Plus, Times } from "../../types/size/operators.js";
import type { Gated, IsSettled, Provably, ProvablySame } from "../../types/size/probe.js";
import type { BoxSize, Symbolic } from "../../types/size/size.js";
import type { Dim } from "../../types/size/symbols.js";

type Now = object;
type Same<Left, Right> = SameSize<BoxSize<Left, Left>, BoxSize<Right, Right>>;

// An unresolved answer accepts neither `true` nor `false`, so each of these calls can fail.
declare function is<Answer>(answer: NoInfer<Answer>, ...decided: boolean extends Answer ? [never] : []): void;

test("questions about a type parameter get an answer", <B extends number, T extends number, Small extends
  | 2
  | 3>() => {
  is<Provably<Gated<B, Now>, number>>(true);
  is<Provably<Gated<B, Now>, 1>>(false);
  is<Provably<Gated<1, Now>, B>>(false);
  is<ProvablySame<B, B, Now>>(true);
  is<ProvablySame<B, T, Now>>(false);
  is<IsSettled<B, Now>>(false);
  is<IsSettled<Small, Now>>(false);
  is<IsSettled<[B, T], Now>>(true);
  is<IsSettled<number, Now>>(true);
});

test("symbolic sizes are compared as polynomials", <B extends number, T extends number>() => {
  is<SameSize<Symbolic<Times<B, T>>, Symbolic<Times<T, B>>>>(true);
  is<SameSize<Symbolic<Times<B, T>>, Symbolic<Times<B, B>>>>(false);
  is<SameSize<Symbolic<Times<B, T>>, Symbolic<Plus<B, T>>>>(false);
  is<SameSize<Symbolic<Plus<T, T>>, Symbolic<Times<2, T>>>>(true);
  is<SameSize<Symbolic<Plus<Plus<T, 1>, 1>>, Symbolic<Plus<2, T>>>>(true);
  is<SameSize<Symbolic<Plus<T, 1>>, Symbolic<Plus<T, 2>>>>(false);
  is<SameSize<Symbolic<Times<B, Plus<T, 1>>>, Symbolic<Plus<B, Times<T, B>>>>>(true);
  is<Same<Times<Dim<"b">, Dim<"t">>, Times<Dim<"t">, Dim<"b">>>>(true);
  is<Same<Dim<"b">, Dim<"t">>>(false);
  is<Same<number, number>>(false);
});

test("shapes are boxed by kind", <B extends number, Lead extends Shape>() => {
  is<ProvablySame<Box<[B, 3, number], Now>, [Symbolic<B>, 3, number], Now>>(true);
  is<ProvablySame<Box<[...Lead, B, 3], Now>, Open<Lead, [Symbolic<B>, 3]>, Now>>(true);
  is<ProvablySame<Box<[Times<B, number>], Now>, [number], Now>>(true);
  expectTypeOf<Box<readonly [2 | 3, 4]>>().toEqualTypeOf<[2, 4] | [3, 4]>();
  expectTypeOf<Box<[any, number & { brand: 1 }]>>().toEqualTypeOf<[number, number]>();
  expectTypeOf<Box<number[]>>().toEqualTypeOf<Open<Shape, []>>();
});
