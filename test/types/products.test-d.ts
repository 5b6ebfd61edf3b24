import { expectTypeOf } from "expect-type";
import {
  bmm,
  cosineSimilarity,
  type Dim,
  einsum,
  type FloatDType,
  matmul,
  outer,
  type Shape,
  type Tensor,
} from "shapewise";
import { test } from "vitest";

declare const matrix: Tensor<[2, 3]>;
declare const unranked: Tensor;

test("a mismatched matmul is an error even if its result is unused", () => {
  // @ts-expect-error 3 is not 2
  matrix.matmul(matrix);
  // @ts-expect-error the same, as a function
  matmul(matrix, matrix);
});

test("type parameters and generic dtypes", () => {
  function pairs<Rows extends number, Width extends number, Element extends FloatDType>(
    x: Tensor<[Rows, Width], Element>,
    vector: Tensor<[Width], Element>,
  ) {
    const gram: Tensor<[1, Rows, Rows], Element> = bmm(x.unsqueeze(0), x.T.unsqueeze(0));
    const table: Tensor<[Rows, Width], Element> = outer(x.mv(vector), vector);
    const scalars: Tensor<[], Element>[] = [x.mm(x.T).trace(), vector.dot(vector)];
    const viaEinsum: Tensor<[Rows, Rows], Element> = einsum("id,jd", x, x);
    // @ts-expect-error Rows is not Width
    einsum("ii", x);
    // @ts-expect-error Rows is not Width
    einsum("ij,jk->ik", x, x);
    return { gram, table, scalars, viaEinsum, similar: cosineSimilarity(x, vector) };
  }
  expectTypeOf(pairs(matrix, matrix.sum(0)).similar).toEqualTypeOf<Tensor<[2]>>();
});

test("named and unknown sizes", () => {
  const x = {} as Tensor<[Dim<"batch">, number]>;
  expectTypeOf(einsum("bi,ji->bij", x, matrix)).toEqualTypeOf<Tensor<[Dim<"batch">, 3, 2]>>();
  expectTypeOf(einsum("ii->i", x)).toEqualTypeOf<Tensor<[Dim<"batch">]>>();
  // The named size may be 1, and then the unknown one decides.
  expectTypeOf(einsum("ij,ji->i", x, x)).toEqualTypeOf<Tensor<[number]>>();
  expectTypeOf(x.cosineSimilarity(x)).toEqualTypeOf<Tensor<[Dim<"batch">]>>();
});

test("a generic leading part", () => {
  function project<Lead extends Shape>(x: Tensor<[...Lead, 3]>) {
    const projected: Tensor<[...Lead, 2]> = einsum("...i,oi->...o", x, matrix);
    const lengths: Tensor<Lead> = einsum("...i,...i", x, x);
    const similar: Tensor<Lead> = x.cosineSimilarity(x, -1);
    // @ts-expect-error 3 is not 2
    einsum("...i,io->...o", x, matrix);
    return { projected, lengths, similar, moved: einsum("...i->i...", x) };
  }
  expectTypeOf(project(matrix).moved).toEqualTypeOf<Tensor>();
});

test("unknown ranks, strings and numbers of operands", () => {
  expectTypeOf(einsum("ij,jk->ijk", unranked, matrix)).toEqualTypeOf<Tensor<[number, 2, 3]>>();
  expectTypeOf(einsum("...j,jk", unranked, matrix)).toEqualTypeOf<Tensor<[...number[], 3]>>();
  expectTypeOf(einsum(String("ij"), matrix)).toEqualTypeOf<Tensor>();
  expectTypeOf(einsum(`ij->${String("i")}` as const, matrix)).toEqualTypeOf<Tensor>();
  expectTypeOf(einsum("ij,ik", ...[matrix, matrix].slice())).toEqualTypeOf<Tensor<[number, number]>>();
  expectTypeOf(unranked.outer(unranked)).toEqualTypeOf<Tensor<[number, number]>>();
  expectTypeOf(unranked.trace()).toEqualTypeOf<Tensor<[]>>();
  const wrapped = <Spec extends string>(spec: Spec) => einsum(spec, matrix);
  expectTypeOf(wrapped("ij")).toEqualTypeOf<Tensor>();
});

test("every member of a union must fit", () => {
  const either = {} as Tensor<[2, 3]> | Tensor<[4, 3]>;
  expectTypeOf(einsum("ij->i", either)).toEqualTypeOf<Tensor<[2]> | Tensor<[4]>>();
  expectTypeOf(einsum({} as "ij->i" | "ij->j", matrix)).toEqualTypeOf<Tensor<[2]> | Tensor<[3]>>();
  // @ts-expect-error 4 is not 2
  einsum("ij,ij", matrix, either);
});

test("einsum at rank 8, and with many operands", () => {
  const deep = {} as Tensor<[1, 2, 3, 4, 5, 6, 7, 8]>;
  expectTypeOf(einsum("abcdefgh,abcdefgh->hgfedcba", deep, deep)).toEqualTypeOf<
    Tensor<[8, 7, 6, 5, 4, 3, 2, 1]>
  >();
  const [down, up] = [matrix, matrix.T];
  expectTypeOf(
    einsum("ab,bc,cd,de,ef,fg,gh,hi,ij", down, up, down, up, down, up, down, up, down),
  ).toEqualTypeOf<Tensor<[2, 3]>>();
});
