import { expectError, expectType } from "tsd";
import { arange, multinomial, rand, tensor, type Tensor, zeros } from "shapewise";

expectType<Tensor<[2, 2]>>(
  tensor([
    [1, 2],
    [3, 4.5],
  ]),
);
expectType<Tensor<[2, 3], "uint8">>(tensor(new Uint8Array(6), { shape: [2, 3] }));
expectError(tensor([[1, 2], [3]]));
expectError(tensor([1, 2, 3.5], { dtype: "int8" }));

expectType<Tensor<[4], "int64">>(arange(2, 10, 2, { dtype: "int64" }));
expectError(arange(5, 2));

expectType<number[][]>(zeros([2, 2]).toArray());
expectType<boolean>(tensor([true]).item());
expectError(zeros([2]).item());

expectType<Tensor<[8, 1], "int64">>(multinomial(rand([8, 100]), 1));
expectError(multinomial(rand([3]), 5));
