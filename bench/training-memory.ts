// Resident memory over 10,000 training steps that free nothing. Run it with: npx tsx bench/training-memory.ts
import { crossEntropy, memoryUsage, randint, randn } from "shapewise";
import { Linear, ReLU, Sequential } from "shapewise/nn";
import { Adam } from "shapewise/optim";

const model = new Sequential(new Linear(784, 256), new ReLU(), new Linear(256, 10));
const optimizer = new Adam(model.parameters());
const images = randn([1024, 784]);
const labels = randint(10, [1024]);
const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;

for (let step = 1; step <= 10_000; step++) {
  const rows = randint(1024, [128]);
  optimizer.zeroGrad();
  crossEntropy(model.forward(images.indexSelect(0, rows)), labels.indexSelect(0, rows)).backward();
  optimizer.step();
  if (step % 1000 === 0) {
    console.log(
      `step ${step}: ${megabytes(process.memoryUsage.rss())} resident, arena ${megabytes(memoryUsage().arenaBytes)}`,
    );
  }
}
