// From a CSV file with gaps in it to a trained, saved and reloaded classifier. Run it with:
//
//   npx tsx examples/penguins.ts
//
// The Palmer penguins were measured by Kristen Gorman, Tony Williams and William Fraser at Palmer Station,
// Antarctica.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { crossEntropy, type Dim, manualSeed, noGrad, type Tensor } from "shapewise";
import { DataLoader, LabelEncoder, Preprocessor, readCsv, TensorDataset } from "shapewise/data";
import { loadSafetensors, saveSafetensors } from "shapewise/io";
import { Linear, ReLU, Sequential } from "shapewise/nn";
import { AdamW } from "shapewise/optim";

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

const buildModel = () => new Sequential(new Linear(9, 16), new ReLU(), new Linear(16, species.classCount));

manualSeed(0);
const model = buildModel();
const optimizer = new AdamW(model.parameters(), { lr: 0.01 });
for (let epoch = 1; epoch <= 5; epoch++) {
  let total = 0;
  for (const [features, labels] of loader) {
    const scores: Tensor<[32, 3]> = model.forward(features);
    const loss = crossEntropy(scores, labels);
    optimizer.zeroGrad();
    loss.backward();
    optimizer.step();
    total += loss.item();
  }
  console.log(`Epoch ${epoch}: loss ${(total / loader.length).toFixed(4)}`);
}

const testScores: Tensor<[Dim<"test">, 3]> = noGrad(() => model.forward(preprocessor.transform(test)));
const guesses = testScores.argmax(1);
console.log(
  `Right on ${guesses.eq(species.transform(test)).sum().item()} of ${test.rowCount} unseen penguins`,
);
console.log(`The first guesses: ${species.decode(guesses).slice(0, 3).join(", ")}`);

// A deployed model needs its weights, and also the statistics that it was trained with.
const weightsPath = "output/penguins.safetensors";
const preprocessorPath = "output/penguins-preprocessor.json";
await mkdir("output", { recursive: true });
await saveSafetensors(weightsPath, model.stateDict());
await writeFile(preprocessorPath, JSON.stringify(preprocessor, null, 2));

const reloadedModel = buildModel();
reloadedModel.loadStateDict(await loadSafetensors(weightsPath));
const reloadedPreprocessor = Preprocessor.fromJSON(await readFile(preprocessorPath, "utf8"), { width: 9 });
const reloadedScores = noGrad(() => reloadedModel.forward(reloadedPreprocessor.transform(test)));
console.log(`The reloaded model gives the same scores: ${reloadedScores.equal(testScores)}`);
