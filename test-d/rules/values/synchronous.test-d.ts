import { noGrad, scope, type Tensor } from "shapewise";
import { expectError, expectType } from "tsd";

declare const loss: Tensor<[]>;

expectType<Tensor<[]>>(scope(() => noGrad(() => loss)));
expectError(scope(async () => loss));
expectError(noGrad(() => Promise.resolve(loss)));
