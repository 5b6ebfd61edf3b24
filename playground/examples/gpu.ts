// Train on the GPU
import { crossEntropy, linspace, manualSeed, noGrad, rand, scope, stack } from "shapewise";
import { Linear, ReLU, Sequential } from "shapewise/nn";
import { Adam } from "shapewise/optim";
import { requestGpu } from "shapewise/webgpu";

const gpu = await requestGpu().catch((error) => console.log(error.message));
console.log(gpu ? `Training on the GPU: ${gpu.adapter.name}` : "This browser has no GPU, so the CPU trains");

manualSeed(0);

// A point is of class 1 if it lies on a ring around the origin.
const points = rand([512, 2]).mul(2).sub(1);
const labels = points.norm(1).sub(0.6).abs().lt(0.2).to("int64");

const model = new Sequential(new Linear(2, 64), new ReLU(), new Linear(64, 2));
const optimizer = new Adam(model.parameters(), { lr: 0.03 });

// The same code, with the same types, runs on either side.
function trainingStep() {
  const logits = model.forward(points);
  const loss = crossEntropy(logits, labels);
  optimizer.zeroGrad();
  loss.backward();
  optimizer.step();
  return { loss, right: logits.argmax(1).eq(labels).sum() };
}

for (let step = 1; step <= 200; step++) {
  const { loss, right } = gpu ? await gpu.run(trainingStep) : scope(trainingStep);
  const accuracy = Math.floor((100 * right.item()) / labels.numel);
  if (step % 50 === 0) console.log(`loss ${loss.item().toFixed(3)}, accuracy ${accuracy}%`);
}

// The weights stay on the GPU until they are asked for.
await gpu?.read(model);
const across = linspace(-1, 1, 96).expand([96, 96]);
const grid = stack([across, across.T], -1);
const chance = noGrad(() => model.forward(grid).softmax(-1).select(-1, 1));
console.log("The chance of class 1, over the plane", chance);
