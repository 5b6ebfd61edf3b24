// From a CSV file with gaps in it to typed minibatches. Run it with: npx tsx examples/penguins.ts
//
// The Palmer penguins were measured by Kristen Gorman, Tony Williams and William Fraser at Palmer Station,
// Antarctica.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { Dim, Tensor } from "shapewise";
import { DataLoader, LabelEncoder, Preprocessor, readCsv, TensorDataset } from "shapewise/data";

const penguins = await readCsv(
  createRequire(import.meta.url).resolve("@observablehq/sample-datasets/penguins.csv"),
);
const [train, test] = penguins.split({ test: 0.2, seed: 0 });
console.log(`${penguins.rowCount} penguins: ${train.rowCount} to train on, ${test.rowCount} to test`);

// With the categories listed, the compiler can count the features: 4 + 3 + 2.
const preprocessor = Preprocessor.fit(train, {
  numeric: ["culmen_length_mm", "culmen_depth_mm", "flipper_length_mm", "body_mass_g"],
  categorical: { island: ["Biscoe", "Dream", "Torgersen"], sex: ["FEMALE", "MALE"] },
});
const species = LabelEncoder.fit(train, "species", { classes: ["Adelie", "Chinstrap", "Gentoo"] });
console.log(`Features: ${preprocessor.featureNames.join(", ")}`);

// species.transform(test) would not compile here: its rows are Dim<"test">.
const dataset = new TensorDataset(preprocessor.transform(train), species.transform(train));
const loader = new DataLoader(dataset, { batchSize: 32, shuffle: true, seed: 0, dropLast: true });

for (const batch of loader) {
  const [features, labels]: [Tensor<[32, 9]>, Tensor<[32], "int64">] = batch;
  console.log(
    `A batch of [${features.shape.join(", ")}] that starts with ${species.decode(labels.slice(0))}`,
  );
}

// A deployed model needs the statistics that it was trained with.
const path = "output/penguins-preprocessor.json";
await mkdir("output", { recursive: true });
await writeFile(path, JSON.stringify(preprocessor, null, 2));
const reloaded = Preprocessor.fromJSON(await readFile(path, "utf8"), { width: 9 });

const testFeatures: Tensor<[Dim<"test">, 9]> = reloaded.transform(test);
console.log(
  `The reloaded preprocessor gives the same features: ${testFeatures.equal(preprocessor.transform(test))}`,
);
