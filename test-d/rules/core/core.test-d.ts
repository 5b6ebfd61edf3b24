import {
  type Bmm,
  type Broadcast,
  type Expand,
  type Flatten,
  type MatMul,
  type Permute,
  type Promote,
  randn,
  type Reshape,
  type ShapeMismatch,
  type Squeeze,
  type Tensor,
  type Transpose,
  type Unsqueeze,
} from "shapewise";
import { expectError, expectType } from "tsd";

const hidden = randn([2, 4, 10]).matmul(randn([10, 20]));
expectType<Tensor<[2, 4, 20]>>(hidden);
expectType<Tensor<[20, 8]>>(hidden.permute([2, 0, 1]).reshape([20, -1]));
expectError(hidden.matmul(randn([10, 20])));
expectError(hidden.reshape([3, 3]));

declare function value<Type>(): Type;

expectType<[2, 4, 20]>(value<MatMul<[2, 4, 10], [10, 20]>>());
expectType<[5, 2, 4]>(value<Bmm<[5, 2, 3], [5, 3, 4]>>());
expectType<[3, 4]>(value<Broadcast<[3, 1], [1, 4]>>());
expectType<[8192, 50257]>(value<Reshape<[8, 1024, 50257], [-1, 50257]>>());
expectType<[2, 3, 4]>(value<Expand<[3, 1], [2, -1, 4]>>());
expectType<[4, 2, 3]>(value<Permute<[2, 3, 4], [2, 0, 1]>>());
expectType<[2, 12]>(value<Flatten<[2, 3, 4], 1>>());
expectType<[4, 3, 2]>(value<Transpose<[2, 3, 4], 0, -1>>());
expectType<[2, 3]>(value<Squeeze<[2, 1, 3], 1>>());
expectType<[2, 3, 1]>(value<Unsqueeze<[2, 3], -1>>());
expectType<"int16">(value<Promote<"uint8", "int8">>());

// A mismatch passes through the rules around it.
expectType<ShapeMismatch<"matmul: inner sizes differ (3 and 4): [2, 3] @ [4, 5]">>(
  value<Broadcast<MatMul<[2, 3], [4, 5]>, [5]>>(),
);
