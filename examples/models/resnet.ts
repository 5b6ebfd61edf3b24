// ResNet with basic blocks (He et al., 2015). Depths of [2, 2, 2, 2] give ResNet-18, and [3, 4, 6, 3] ResNet-34.
import { type CeilDiv, crossEntropy, type Dim, type Dims, type Tensor, times } from "shapewise";
import { BatchNorm2d, Conv2d, Linear, MaxPool2d, Module, ModuleWith, ReLU, Sequential } from "shapewise/nn";

export type ResNetConfig = Dims<"width" | "classes"> & { depths: [number, number, number, number] };

class Block<C extends number> extends Module {
  readonly body;

  constructor(width: C) {
    super();
    this.body = new Sequential(
      new Conv2d(width, width, 3, { padding: 1, bias: false }),
      new BatchNorm2d(width),
      new ReLU(),
      new Conv2d(width, width, 3, { padding: 1, bias: false }),
      new BatchNorm2d(width),
    );
  }

  forward<B extends number, H extends number, W extends number>(x: Tensor<[B, C, H, W]>): typeof x {
    return this.body.forward(x).add(x).relu();
  }
}

/** A block that halves the image, so its shortcut must do so too. */
class Downsample<In extends number, Out extends number> extends Module {
  readonly body;
  readonly shortcut;

  constructor(inputs: In, outputs: Out) {
    super();
    this.body = new Sequential(
      new Conv2d(inputs, outputs, 3, { stride: 2, padding: 1, bias: false }),
      new BatchNorm2d(outputs),
      new ReLU(),
      new Conv2d(outputs, outputs, 3, { padding: 1, bias: false }),
      new BatchNorm2d(outputs),
    );
    this.shortcut = new Sequential(
      new Conv2d(inputs, outputs, 1, { stride: 2, bias: false }),
      new BatchNorm2d(outputs),
    );
  }

  forward<B extends number, H extends number, W extends number>(
    x: Tensor<[B, In, H, W]>,
  ): Tensor<[B, Out, CeilDiv<H, 2>, CeilDiv<W, 2>]> {
    return this.body.forward(x).add(this.shortcut.forward(x)).relu();
  }
}

function blocks<C extends number>(width: C, count: number) {
  return new Sequential(...Array.from({ length: count }, () => new Block(width)));
}

export class ResNet extends ModuleWith<ResNetConfig> {
  features = new Sequential(
    new Conv2d(3, this.width, 7, { stride: 2, padding: 3, bias: false }),
    new BatchNorm2d(this.width),
    new ReLU(),
    new MaxPool2d(3, { stride: 2, padding: 1 }),
    blocks(this.width, this.depths[0]),
    new Downsample(this.width, times(2, this.width)),
    blocks(times(2, this.width), this.depths[1] - 1),
    new Downsample(times(2, this.width), times(4, this.width)),
    blocks(times(4, this.width), this.depths[2] - 1),
    new Downsample(times(4, this.width), times(8, this.width)),
    blocks(times(8, this.width), this.depths[3] - 1),
  );
  head = new Linear(times(8, this.width), this.classes);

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
