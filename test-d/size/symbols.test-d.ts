import { type Dim, dim, type DimProduct, type DimSum, plus, times } from "shapewise";
import { expectType } from "tsd";

const batch = dim("batch", 4);
expectType<Dim<"batch">>(batch);
expectType<DimProduct<Dim<"batch">, 3>>(times(batch, 3));
expectType<Dim<"batch">>(times(1, batch));
expectType<DimSum<Dim<"batch">, 1>>(plus(batch, 1));
expectType<51463168>(times(1024, 50257));
expectType<1000>(plus(999, 1));
expectType<number>(times(batch, Math.round(2.5)));
