// Trains two classifiers of handwritten digits, and plots their losses. Run it with: npx tsx examples/digits.ts
//
// The data is by E. Alpaydin and C. Kaynak, under CC BY 4.0: see data/README.md.
import { mkdir, writeFile } from "node:fs/promises";
import { crossEntropy, manualSeed, noGrad, type Tensor } from "shapewise";
import { readCsv } from "shapewise/data";
import { Conv2d, Flatten, Linear, MaxPool2d, ReLU, Sequential } from "shapewise/nn";
import { Adam, type Optimizer, SGD } from "shapewise/optim";
import { plotLosses } from "./support/plot.js";
import { showProgress } from "./support/progress.js";

const STEPS = 100;

const table = await readCsv(new URL("data/digits.csv", import.meta.url));
const pixelColumns = table.columns.filter((column) => column !== "digit");
const pixels = table.toTensor(pixelColumns).assertShape([1797, 64]).div(16);
const digits = table.toTensor("digit", { dtype: "int64" }).assertShape([1797]);
const [trainPixels, testPixels] = pixels.split([1500, 297]);
const [trainDigits, testDigits] = digits.split([1500, 297]);

type Classifier = <Rows extends number>(images: Tensor<[Rows, 64]>) => Tensor<[Rows, 10]>;

/** Trains on all the rows at once, and returns the loss at each step. */
function train(name: string, classify: Classifier, optimizer: Optimizer): number[] {
  console.log(name);
  const losses: number[] = [];
  for (let step = 1; step <= STEPS; step++) {
    optimizer.zeroGrad();
    const loss = crossEntropy(classify(trainPixels), trainDigits);
    loss.backward();
    optimizer.step();
    losses.push(loss.item());
    showProgress(step, STEPS, `loss ${loss.item().toFixed(4)}`);
  }
  const guesses = noGrad(() => classify(testPixels).argmax(1));
  const early = [1, 2, 10, STEPS].map((step) => losses[step - 1]?.toFixed(4));
  console.log(`Loss at steps 1, 2, 10 and ${STEPS}: ${early.join(", ")}`);
  console.log(`Right on ${guesses.eq(testDigits).sum().item()} of ${testDigits.size(0)} unseen digits\n`);
  return losses;
}

manualSeed(0);
const dense = new Sequential(new Linear(64, 32), new ReLU(), new Linear(32, 10));
const denseLosses = train(
  "Fully connected, with Adam",
  (images) => dense.forward(images),
  new Adam(dense.parameters(), { lr: 0.01 }),
);

// Change the 128, and the compiler says that layer 4 does not fit.
manualSeed(0);
const convolutional = new Sequential(
  new Conv2d(1, 8, 3, { padding: 1 }),
  new ReLU(),
  new MaxPool2d(2),
  new Flatten(),
  new Linear(128, 10),
);
const convolutionalLosses = train(
  "Convolutional, with SGD",
  (images) => convolutional.forward(images.unflatten(1, [1, 8, 8])),
  new SGD(convolutional.parameters(), { lr: 0.1, momentum: 0.9 }),
);

const path = "output/digits-loss.svg";
const curves = { "Fully connected, with Adam": denseLosses, "Convolutional, with SGD": convolutionalLosses };
await mkdir("output", { recursive: true });
await writeFile(path, plotLosses("Training loss on handwritten digits", curves));
console.log(`The loss curves are in ${path}`);
