// DenseNet-BC (Huang et al., 2016). A growth of 12 and a depth of 16 give its network of 100 layers for CIFAR.
import { type Dim, type Dims, floorDiv, type Tensor, times } from "shapewise";
import { AvgPool2d, BatchNorm2d, Conv2d, DenseBlock, Linear, Module, ReLU, Sequential } from "shapewise/nn";

export type DenseNetConfig = Dims<"growth" | "depth" | "classes">;

function normConv<In extends number, Out extends number, Kernel extends number>(
  inputs: In,
  outputs: Out,
  kernel: Kernel,
) {
  const conv = new Conv2d(inputs, outputs, kernel, { padding: "same", bias: false });
  return new Sequential(new BatchNorm2d(inputs), new ReLU(), conv);
}

/** Each layer sees every channel so far, and adds `growth` more. */
function denseBlock<In extends number>(inputs: In, { growth, depth }: DenseNetConfig) {
  const inner = times(4, growth);
  return new DenseBlock(
    inputs,
    growth,
    depth,
    (seen) => new Sequential(normConv(seen, inner, 1), normConv(inner, growth, 3)),
  );
}

/** Halves the channels and the image. */
function transition<In extends number>(inputs: In) {
  return new Sequential(normConv(inputs, floorDiv(inputs, 2), 1), new AvgPool2d(2));
}

export class DenseNet extends Module {
  readonly features;
  readonly head;

  constructor(config: DenseNetConfig) {
    super();
    const stem = times(2, config.growth);
    const first = denseBlock(stem, config);
    const second = denseBlock(floorDiv(first.outChannels, 2), config);
    const third = denseBlock(floorDiv(second.outChannels, 2), config);
    this.features = new Sequential(
      new Conv2d(3, stem, 3, { padding: 1, bias: false }),
      first,
      transition(first.outChannels),
      second,
      transition(second.outChannels),
      third,
      new BatchNorm2d(third.outChannels),
      new ReLU(),
    );
    this.head = new Linear(third.outChannels, config.classes);
  }

  forward<B extends number, H extends number, W extends number>(
    images: Tensor<[B, 3, H, W]>,
  ): Tensor<[B, Dim<"classes">]> {
    return this.head.forward(this.features.forward(images).mean([2, 3]));
  }
}
