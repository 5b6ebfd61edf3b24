// Train a network
import { crossEntropy, linspace, manualSeed, noGrad, rand, stack } from "shapewise";
import { Linear, ReLU, Sequential } from "shapewise/nn";
import { Adam } from "shapewise/optim";

manualSeed(0);

// A point is of class 1 if it lies on a ring around the origin.
const points = rand([512, 2]).mul(2).sub(1);
const labels = points.norm(1).sub(0.6).abs().lt(0.2).to("int64");

const model = new Sequential(new Linear(2, 64), new ReLU(), new Linear(64, 2));
const optimizer = new Adam(model.parameters(), { lr: 0.03 });

for (let step = 1; step <= 400; step++) {
  const logits = model.forward(points);
  const loss = crossEntropy(logits, labels);
  optimizer.zeroGrad();
  loss.backward();
  optimizer.step();
  if (step % 100 === 0) {
    const right = logits.argmax(1).eq(labels).sum().item();
    const accuracy = Math.floor((100 * right) / labels.numel);
    console.log(`loss ${loss.item().toFixed(3)}, accuracy ${accuracy}%`);
  }
}

const across = linspace(-1, 1, 96).expand([96, 96]);
const grid = stack([across, across.T], -1);
const chance = noGrad(() => model.forward(grid).softmax(-1).select(-1, 1));
console.log("The chance of class 1, over the plane", chance);
