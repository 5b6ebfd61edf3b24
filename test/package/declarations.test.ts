// A library built on shapewise must be able to emit its own declarations, with nothing annotated.
import { afterAll, expect, test } from "vitest";
import { compilers, Consumer, tscOf } from "../support/consumer.js";

const user = new Consumer({
  declaration: true,
  emitDeclarationOnly: true,
  outDir: "out",
  skipLibCheck: false,
}).addBuild();
afterAll(() => user.remove());

const library = `
import * as sw from "shapewise";
import type { AnyTensor, FloatDType, Shape, Tensor } from "shapewise";
import * as nn from "shapewise/nn";
import { Adam, SGD } from "shapewise/optim";
import { DataLoader, LabelEncoder, Preprocessor, Table, TensorDataset } from "shapewise/data";
import { fft, stft } from "shapewise/fft";
import { lstsq, qr, svd } from "shapewise/linalg";
import { loadNpy, loadSafetensors } from "shapewise/io";
export { expectShape } from "shapewise/testing";

export const x = sw.randn([2, 4, 10]);
export const { shape, dtype } = x;
export const results = [x.max(1), x.topk(2), x.split(1), x.toArray(), x.toJSON(), x.toTypedArray()] as const;
export const named = sw.zeros([sw.dim("batch", 2), sw.dim("time", 3)]).flatten();
export const guarded = (any: AnyTensor) => (any.hasShape([null, 3], "float32") ? any : undefined);
export const guardedAgain = () => (x.hasShape([2, 4, 10]) ? x : undefined);

export const rows = <B extends number, T extends number>(z: Tensor<[B, T, 8]>) => z.flatten(0, 1);
export const grow = <T extends number>(z: Tensor<[T]>) => sw.cat([z, sw.zeros([1])]);
export const cut = <T extends number>(z: Tensor<[T]>) => [z.slice("1:8:2"), z.chunk(2), z.pad([-1, 0])] as const;
export const split = <C extends number>(z: Tensor<[sw.MultipleOf<C, 4>]>) => [z.relu(), z.reshape([4, -1])] as const;
export const config = sw.dims({ width: 8, heads: 2 });
export const formulas = [cut(sw.zeros([config.width])), split(sw.zeros([config.heads])), sw.zeros([2]).mT] as const;
export const project = <Lead extends Shape>(z: Tensor<[...Lead, 8]>) => z.matmul(sw.zeros([8, 2]));
export const sizes = <S extends Shape>(z: Tensor<S>) => [z.shape, z.add(z), z.sum(0), z.gt(0)] as const;
export const center = <D extends FloatDType>(z: Tensor<[5, 3], D>) => z.sub(z.mean(0)).sort();
export const halve = <D extends sw.DType>(z: Tensor<[5], D>) => [z.div(2), z.sum(), z.exp()] as const;
export const mix = <A extends sw.DType, B extends sw.DType>(a: Tensor<[5], A>, b: Tensor<[5], B>) => a.mul(b);
export const read = <S extends Shape, D extends sw.DType>(z: Tensor<S, D>) => [z.toArray(), z.toTypedArray()];

export const model = new nn.Sequential(
  new nn.Conv2d(1, 8, 3, { padding: 1 }), new nn.BatchNorm2d(8), new nn.ReLU(), new nn.MaxPool2d(2),
  new nn.Flatten(), new nn.Dropout(0.1), new nn.Linear(128, 10), new nn.LayerNorm(10),
);
export const state = model.stateDict();
export const parameters = [model.parameters(), model.namedParameters()] as const;
export const optimizers = [new Adam(model.parameters()), new SGD(model.parameters(), { lr: 1 })] as const;
export const saved = [optimizers[0].stateDict(), optimizers[1].stateDict()] as const;
export function analyse<Rows extends number, Columns extends number>(x: Tensor<[Rows, Columns]>) {
  return [svd(x), qr(x), lstsq(x, x), fft(x), stft(x, 8)] as const;
}
export class Block<Width extends number> extends nn.Module {
  readonly expand;
  readonly tokens = new nn.Embedding(100, 8);
  readonly attention = new nn.MultiheadAttention(8, 2);
  readonly scale = nn.parameter(sw.ones([1]));
  constructor(width: Width) {
    super();
    this.expand = new nn.Linear(width, sw.times(4, width));
  }
  forward<B extends number>(z: Tensor<[B, Width]>) {
    return sw.gelu(this.expand.forward(z));
  }
}

export const [train] = Table.fromRecords([{ age: 1, city: "a" }]).split({ test: 0.2, seed: 0 });
export const preprocessor = Preprocessor.fit(train, { numeric: ["age"], categorical: ["city"] });
export const labels = LabelEncoder.fit(train, "city");
export const dataset = new TensorDataset(preprocessor.transform(train), labels.transform(train));
export const batches = [...new DataLoader(dataset, { batchSize: 2 })];
export const files = [loadNpy("a.npy", { shape: [2] }), loadSafetensors("a.safetensors")] as const;

export type Options = [
  sw.CosineOptions, sw.DataOptions, sw.GeneratorOption, sw.MultinomialOptions, sw.NanToNumOptions, sw.NormOptions,
  sw.OutOptions<Tensor>, sw.PadOptions, sw.RandomOptions, sw.ReduceOptions, sw.SortOptions, sw.SpreadOptions,
  sw.TensorOptions, sw.Tolerance, sw.TopkOptions,
];
`;

test.each(Object.entries(compilers))("inferred exports can be named on TypeScript %s", (_, compiler) => {
  user.write("library.ts", library);
  user.node(tscOf(compiler));
  const declared = user.read("out/library.d.ts");
  expect(declared).toMatch(/const x: (sw\.)?Tensor<\[2, 4, 10\], "float32">;/);
  // Neither a path into the package, nor a rule spelt out for want of a name.
  expect(declared).not.toMatch(/node_modules|dist\/| infer /);
});

test.each([
  ["nn", 'import { Linear } from "shapewise/nn"; export const weight = new Linear(2, 3).weight;'],
  ["io", 'import { loadNpy } from "shapewise/io"; export const loaded = loadNpy("a.npy");'],
  [
    "data",
    'import { parseCsv } from "shapewise/data"; export const ages = parseCsv("age").toTensor(["age"]);',
  ],
])("a tensor can be named where only shapewise/%s is imported", (_, source) => {
  user.write("library.ts", source);
  user.node(tscOf(compilers[7]));
  expect(user.read("out/library.d.ts")).toMatch(/import\("shapewise(\/\w+)?"\)\.(Any)?Tensor\b/);
});

test("the compiler refuses a CommonJS tensor in the ESM build, as the runtime does", () => {
  const mixed = new Consumer({ noEmit: true }).addBuild();
  mixed.write("made.cts", 'import { zeros } from "shapewise"; export const made = zeros([2]);');
  mixed.write(
    "main.ts",
    'import { zeros } from "shapewise"; import { made } from "./made.cjs"; zeros([2]).add(made);',
  );
  expect(() => mixed.node(tscOf(compilers[7]))).toThrow(/main\.ts.*not assignable/);
  mixed.remove();
});
