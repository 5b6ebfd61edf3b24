import { expectError, expectType } from "tsd";
import { LabelEncoder, Preprocessor, type Table } from "../../../dist/data.js";
import type { Dim, Tensor } from "../../../dist/index.js";

declare const table: Table<Dim<"train">>;
declare const scores: Tensor<[5, 4]>;

const listed = Preprocessor.fit(table, { numeric: ["age"], categorical: { city: ["Busan", "Seoul"] } });

expectType<Tensor<[Dim<"train">, 3]>>(listed.transform(table));
expectType<Tensor<[Dim<"train">, 1]>>(listed.inverseTransform(listed.transform(table)));
expectType<Dim<"features">>(Preprocessor.fit(table, { categorical: ["city"] }).width);

expectError(listed.inverseTransform(scores));
expectError(LabelEncoder.fit(table, "city").decode(scores));
