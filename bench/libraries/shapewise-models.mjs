// The models of ../models.mjs, as a user would write them. Nothing here is freed by hand.
import * as sw from "../../dist/index.js";
import * as nn from "../../dist/nn.js";
import { AdamW, SGD } from "../../dist/optim.js";

class Attention extends nn.Module {
  constructor(width, heads) {
    super();
    for (const name of ["query", "key", "value", "output"]) this[name] = new nn.Linear(width, width);
    this.heads = heads;
  }

  forward(x) {
    const [query, key, value] = [this.query, this.key, this.value].map((layer) =>
      layer.forward(x).unflatten(2, [this.heads, -1]).transpose(1, 2),
    );
    const attended = sw.scaledDotProductAttention(query, key, value, { isCausal: true });
    return this.output.forward(attended.transpose(1, 2).flatten(2));
  }
}

class Block extends nn.Module {
  constructor(width, heads) {
    super();
    this.attention = new Attention(width, heads);
    this.feedForward = { expand: new nn.Linear(width, 4 * width), project: new nn.Linear(4 * width, width) };
    this.attentionNorm = new nn.LayerNorm(width);
    this.feedForwardNorm = new nn.LayerNorm(width);
  }

  forward(x) {
    const attended = x.add(this.attention.forward(this.attentionNorm.forward(x)));
    const expanded = this.feedForward.expand.forward(this.feedForwardNorm.forward(attended));
    return attended.add(this.feedForward.project.forward(sw.gelu(expanded, { approximate: "tanh" })));
  }
}

export class GPT extends nn.Module {
  constructor({ vocabulary, maxLength, blocks, heads, headWidth, tiedHead = false }) {
    super();
    const width = heads * headWidth;
    this.tokens = new nn.Embedding(vocabulary, width);
    this.positions = new nn.Embedding(maxLength, width);
    this.blocks = Array.from({ length: blocks }, () => new Block(width, heads));
    this.norm = new nn.LayerNorm(width);
    this.head = tiedHead ? undefined : new nn.Linear(width, vocabulary, { bias: false });
  }

  forward(ids) {
    let x = this.tokens.forward(ids).add(this.positions.forward(sw.arange(ids.size(1), { dtype: "int64" })));
    for (const block of this.blocks) x = block.forward(x);
    return sw.linear(this.norm.forward(x), (this.head ?? this.tokens).weight);
  }
}

const normalized = (inputs, outputs, kernel, stride) => [
  new nn.Conv2d(inputs, outputs, kernel, { stride, padding: kernel >> 1, bias: false }),
  new nn.BatchNorm2d(outputs),
];

class Residual extends nn.Module {
  constructor(inputs, outputs) {
    super();
    const stride = outputs / inputs;
    this.main = new nn.Sequential(
      ...normalized(inputs, outputs, 3, stride),
      new nn.ReLU(),
      ...normalized(outputs, outputs, 3, 1),
    );
    this.shortcut = new nn.Sequential(...(stride > 1 ? normalized(inputs, outputs, 1, stride) : []));
  }

  forward(x) {
    return this.main.forward(x).add(this.shortcut.forward(x)).relu();
  }
}

function resnet18() {
  const widths = [64, 64, 64, 128, 128, 256, 256, 512, 512];
  return new nn.Sequential(
    ...normalized(3, 64, 7, 2),
    new nn.ReLU(),
    new nn.MaxPool2d(3, { stride: 2, padding: 1 }),
    ...widths.slice(1).map((width, index) => new Residual(widths[index], width)),
    new nn.AvgPool2d(7),
    new nn.Flatten(),
    new nn.Linear(512, 1000),
  );
}

function inferring(model, input) {
  model.eval();
  return () => sw.noGrad(() => model.forward(input));
}

function training(optimizer, lossOf, { untimedSteps }) {
  const step = () => {
    optimizer.zeroGrad();
    const loss = lossOf();
    loss.backward();
    optimizer.step();
    return loss;
  };
  for (let done = 0; done < untimedSteps; done++) step();
  return step;
}

/** Each gives the operation to time. */
export const models = {
  gptInference: (settings) =>
    inferring(new GPT({ ...settings, tiedHead: true }), sw.randint(settings.vocabulary, settings.ids)),
  resnetInference: ({ images }) => inferring(resnet18(), sw.randn(images)),
  gptTraining(settings) {
    const model = new GPT(settings);
    const [ids, targets] = [0, 1].map(() => sw.randint(settings.vocabulary, settings.ids));
    const lossOf = () => sw.crossEntropy(model.forward(ids).flatten(0, 1), targets.flatten());
    return training(new AdamW(model.parameters(), { lr: 1e-4 }), lossOf, settings);
  },
  cnnTraining(settings) {
    const { images, channels, classes } = settings;
    const stages = channels.flatMap((outputs, index) => [
      ...normalized(channels[index - 1] ?? images[1], outputs, 3, 1),
      new nn.ReLU(),
      new nn.MaxPool2d(2),
    ]);
    const features = channels.at(-1) * (images[2] >> channels.length) ** 2;
    const model = new nn.Sequential(...stages, new nn.Flatten(), new nn.Linear(features, classes));
    const [input, targets] = [sw.randn(images), sw.randint(classes, [images[0]])];
    const optimizer = new SGD(model.parameters(), { lr: 1e-3, momentum: 0.9 });
    return training(optimizer, () => sw.crossEntropy(model.forward(input), targets), settings);
  },
};
