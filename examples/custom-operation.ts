// A new shape-checked function, built from the exported rules. Run it with: npx tsx examples/custom-operation.ts
import { type Broadcast, type Checked, type MatMul, ones, type Shape, type Tensor } from "shapewise";

/** `x @ weight + bias`, for any shapes that fit. A mismatch is reported on the argument that causes it. */
export function affine<X extends Shape, W extends Shape, Bias extends Shape>(
  x: Tensor<X>,
  weight: Checked<MatMul<X, W>, Tensor<W>>,
  bias: Checked<Broadcast<MatMul<X, W>, Bias, "affine">, Tensor<Bias>>,
): Tensor<Broadcast<MatMul<X, W>, Bias>>;
// Callers see only the signature above. The body works on unknown shapes, which are checked at run time.
export function affine(x: Tensor, weight: Tensor, bias: Tensor): Tensor {
  return x.matmul(weight).add(bias);
}

/** The rules also resolve for a caller that is itself generic. */
export function project<Rows extends number>(x: Tensor<[Rows, 3]>) {
  return affine(x, ones([3, 2]), ones([2]));
}

export const projected: Tensor<[4, 2]> = project(ones([4, 3]));
console.log(projected);

export function mistakes(): void {
  // @ts-expect-error matmul: inner sizes differ (3 and 5): [4, 3] @ [5, 2]
  affine(ones([4, 3]), ones([5, 2]), ones([2]));
  // @ts-expect-error affine: cannot broadcast (2 and 7): [4, 2] with [7]
  affine(ones([4, 3]), ones([3, 2]), ones([7]));
}
