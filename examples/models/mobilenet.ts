// MobileNetV2 (Sandler et al., 2018). Every width is a multiple of `unit`, which is 8 in the paper.
import { type CeilDiv, crossEntropy, type Dim, type Dims, type Tensor, times } from "shapewise";
import { BatchNorm2d, Conv2d, Dropout, Linear, Module, ReLU6, Sequential } from "shapewise/nn";

export type MobileNetConfig = Dims<"unit" | "classes">;

/** Widens six times, filters each channel on its own, and narrows again with no activation. */
class Bottleneck<In extends number, Out extends number, Stride extends number> extends Module {
  readonly body;

  constructor(inputs: In, outputs: Out, stride: Stride) {
    super();
    const wide = times(6, inputs);
    this.body = new Sequential(
      new Conv2d(inputs, wide, 1, { bias: false }),
      new BatchNorm2d(wide),
      new ReLU6(),
      new Conv2d(wide, wide, 3, { stride, padding: 1, groups: wide, bias: false }),
      new BatchNorm2d(wide),
      new ReLU6(),
      new Conv2d(wide, outputs, 1, { bias: false }),
      new BatchNorm2d(outputs),
    );
  }

  forward<B extends number, H extends number, W extends number>(
    x: Tensor<[B, In, H, W]>,
  ): Tensor<[B, Out, CeilDiv<H, Stride>, CeilDiv<W, Stride>]> {
    return this.body.forward(x);
  }
}

/** A bottleneck that changes the shape, and then residual ones that keep it. */
class Stage<In extends number, Out extends number, Stride extends number> extends Module {
  readonly first;
  readonly rest;

  constructor(inputs: In, outputs: Out, stride: Stride, depth: number) {
    super();
    this.first = new Bottleneck(inputs, outputs, stride);
    this.rest = Array.from({ length: depth - 1 }, () => new Bottleneck(outputs, outputs, 1));
  }

  forward<B extends number, H extends number, W extends number>(
    x: Tensor<[B, In, H, W]>,
  ): Tensor<[B, Out, CeilDiv<H, Stride>, CeilDiv<W, Stride>]> {
    return this.rest.reduce((y, block) => y.add(block.forward(y)), this.first.forward(x));
  }
}

export class MobileNetV2 extends Module {
  readonly features;
  readonly head;

  constructor({ unit, classes }: MobileNetConfig) {
    super();
    const units = <Count extends number>(count: Count) => times(count, unit);
    this.features = new Sequential(
      new Conv2d(3, units(4), 3, { stride: 2, padding: 1, bias: false }),
      new BatchNorm2d(units(4)),
      new ReLU6(),
      new Conv2d(units(4), units(4), 3, { padding: 1, groups: units(4), bias: false }),
      new BatchNorm2d(units(4)),
      new ReLU6(),
      new Conv2d(units(4), units(2), 1, { bias: false }),
      new BatchNorm2d(units(2)),
      new Stage(units(2), units(3), 2, 2),
      new Stage(units(3), units(4), 2, 3),
      new Stage(units(4), units(8), 2, 4),
      new Stage(units(8), units(12), 1, 3),
      new Stage(units(12), units(20), 2, 3),
      new Bottleneck(units(20), units(40), 1),
      new Conv2d(units(40), units(160), 1, { bias: false }),
      new BatchNorm2d(units(160)),
      new ReLU6(),
    );
    this.head = new Sequential(new Dropout(0.2), new Linear(units(160), classes));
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
