import {
  type Dim,
  dim,
  type DimDiv,
  type DimDrop,
  type DimFloorDiv,
  type DimMin,
  type DimMinus,
  type DimProduct,
  dims,
  type DimSum,
  drop,
  exactDiv,
  floorDiv,
  minSize,
  minus,
  plus,
  times,
} from "shapewise";
import { expectError, expectType } from "tsd";

const batch = dim("batch", 4);
expectType<Dim<"batch">>(batch);
expectType<DimProduct<Dim<"batch">, 3>>(times(batch, 3));
expectType<Dim<"batch">>(times(1, batch));
expectType<DimSum<Dim<"batch">, 1>>(plus(batch, 1));
expectType<51463168>(times(1024, 50257));
expectType<1000>(plus(999, 1));
expectType<number>(times(batch, Math.round(2.5)));

const { width, heads } = dims({ width: 768, heads: 12 });
expectType<Dim<"width">>(width);
expectType<DimDiv<Dim<"width">, Dim<"heads">>>(exactDiv(width, heads));
expectType<DimMinus<Dim<"batch">, 1>>(minus(batch, 1));
expectType<DimFloorDiv<Dim<"batch">, 2>>(floorDiv(batch, 2));
expectType<DimMin<Dim<"batch">, 8>>(minSize(batch, 8));
expectType<DimDrop<Dim<"batch">, 1>>(drop(batch, 1));
expectType<Dim<"batch">>(minus(plus(batch, 1), 1));
expectError(exactDiv(770, 12));
expectError(minus(1, 2));
