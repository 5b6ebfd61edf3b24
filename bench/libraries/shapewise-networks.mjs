import { crossEntropy, noGrad, scope, tensor } from "../../dist/index.js";
import { Linear, ReLU, Sequential } from "../../dist/nn.js";
import { Adam } from "../../dist/optim.js";
import { GPT, gptWeights, LABELS, MLP, mlpWeights, TOKENS, UNTIMED_STEPS } from "../networks.mjs";
import * as models from "./shapewise-models.mjs";

const { keepsResults } = JSON.parse(process.argv[2]);
const tidy = keepsResults ? (compute) => compute() : scope;

function loaded(model, weights) {
  const entries = Object.entries(weights).map(([name, { shape, data }]) => [name, tensor(data, { shape })]);
  model.loadStateDict(Object.fromEntries(entries));
  for (const [, source] of entries) source.dispose();
  return model;
}

export function trainingStep(images) {
  const layers = [new Linear(MLP.features, MLP.hidden), new ReLU(), new Linear(MLP.hidden, MLP.classes)];
  const model = loaded(new Sequential(...layers), mlpWeights());
  const optimizer = new Adam(model.parameters(), { lr: MLP.lr });
  const labels = tensor(LABELS, { dtype: "int64" });
  const step = () =>
    tidy(() => {
      optimizer.zeroGrad();
      const loss = crossEntropy(model.forward(images), labels);
      loss.backward();
      optimizer.step();
      return loss;
    });
  for (let done = 0; done < UNTIMED_STEPS; done++) step();
  return step;
}

export function gptForward() {
  const model = loaded(new models.GPT(GPT), gptWeights());
  const ids = tensor([TOKENS], { dtype: "int64" });
  return () => tidy(() => noGrad(() => model.forward(ids)));
}
