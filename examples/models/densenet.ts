// DenseNet-BC (Huang et al., 2016). A growth of 12 and a depth of 16 give its network of 100 layers for CIFAR.
import { crossEntropy, type Dim, type Dims, floorDiv, type FloorDiv, type Tensor, times } from "shapewise";
import { AvgPool2d, BatchNorm2d, Conv2d, DenseBlock, Linear, Module, ReLU, Sequential } from "shapewise/nn";

export type DenseNetConfig = Dims<"growth" | "depth" | "classes">;

/** Sees every channel so far, and gives `growth` more. */
class DenseLayer<In extends number> extends Module {
  readonly body;

  constructor(inputs: In, growth: Dim<"growth">) {
    super();
    const inner = times(4, growth);
    this.body = new Sequential(
      new BatchNorm2d(inputs),
      new ReLU(),
      new Conv2d(inputs, inner, 1, { bias: false }),
      new BatchNorm2d(inner),
      new ReLU(),
      new Conv2d(inner, growth, 3, { padding: 1, bias: false }),
    );
  }

  forward<B extends number, H extends number, W extends number>(
    x: Tensor<[B, In, H, W]>,
  ): Tensor<[B, Dim<"growth">, H, W]> {
    return this.body.forward(x);
  }
}

class Transition<In extends number, Out extends number> extends Module {
  readonly body;

  constructor(inputs: In, outputs: Out) {
    super();
    this.body = new Sequential(
      new BatchNorm2d(inputs),
      new ReLU(),
      new Conv2d(inputs, outputs, 1, { bias: false }),
      new AvgPool2d(2),
    );
  }

  forward<B extends number, H extends number, W extends number>(
    x: Tensor<[B, In, H, W]>,
  ): Tensor<[B, Out, FloorDiv<H, 2>, FloorDiv<W, 2>]> {
    return this.body.forward(x);
  }
}

export class DenseNet extends Module {
  readonly features;
  readonly head;

  constructor({ growth, depth, classes }: DenseNetConfig) {
    super();
    const block = <In extends number>(inputs: In) =>
      new DenseBlock(inputs, growth, depth, (seen) => new DenseLayer(seen, growth));
    const first = block(times(2, growth));
    const second = block(floorDiv(first.outChannels, 2));
    const third = block(floorDiv(second.outChannels, 2));
    this.features = new Sequential(
      new Conv2d(3, first.inChannels, 3, { padding: 1, bias: false }),
      first,
      new Transition(first.outChannels, second.inChannels),
      second,
      new Transition(second.outChannels, third.inChannels),
      third,
      new BatchNorm2d(third.outChannels),
      new ReLU(),
    );
    this.head = new Linear(third.outChannels, classes);
  }

  forward<B extends number, H extends number, W extends number>(
    images: Tensor<[B, 3, H, W]>,
  ): Tensor<[B, Dim<"classes">]> {
    return this.head.forward(this.features.forward(images).mean([2, 3]));
  }

  loss<B extends number, H extends number, W extends number>(
    images: Tensor<[B, 3, H, W]>,
    labels: Tensor<[B], "int64">,
  ): Tensor<[]> {
    return crossEntropy(this.forward(images), labels);
  }
}
