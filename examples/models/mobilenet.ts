// MobileNetV2 (Sandler et al., 2018). Every width is a multiple of `unit`, which is 8 in the paper.
import { type Dim, type Dims, type Tensor, times } from "shapewise";
import { BatchNorm2d, Conv2d, Dropout, Linear, Module, ReLU6, Sequential } from "shapewise/nn";

export type MobileNetConfig = Dims<"unit" | "classes">;

function pointwise<In extends number, Out extends number>(inputs: In, outputs: Out) {
  return new Sequential(new Conv2d(inputs, outputs, 1, { bias: false }), new BatchNorm2d(outputs));
}

function depthwise<C extends number, Stride extends number>(width: C, stride: Stride) {
  const conv = new Conv2d(width, width, 3, { stride, padding: 1, groups: width, bias: false });
  return new Sequential(conv, new BatchNorm2d(width), new ReLU6());
}

/** Widens six times, filters each channel on its own, and narrows again with no activation. */
function bottleneck<In extends number, Out extends number, Stride extends number>(
  inputs: In,
  outputs: Out,
  stride: Stride,
) {
  const wide = times(6, inputs);
  return new Sequential(
    pointwise(inputs, wide),
    new ReLU6(),
    depthwise(wide, stride),
    pointwise(wide, outputs),
  );
}

class InvertedResidual<C extends number> extends Module {
  readonly body;

  constructor(width: C) {
    super();
    this.body = bottleneck(width, width, 1);
  }

  forward<B extends number, H extends number, W extends number>(x: Tensor<[B, C, H, W]>): typeof x {
    return this.body.forward(x).add(x);
  }
}

function stage<In extends number, Out extends number, Stride extends number>(
  inputs: In,
  outputs: Out,
  stride: Stride,
  depth: number,
) {
  const rest = Array.from({ length: depth - 1 }, () => new InvertedResidual(outputs));
  return new Sequential(bottleneck(inputs, outputs, stride), ...rest);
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
      depthwise(units(4), 1),
      pointwise(units(4), units(2)),
      stage(units(2), units(3), 2, 2),
      stage(units(3), units(4), 2, 3),
      stage(units(4), units(8), 2, 4),
      stage(units(8), units(12), 1, 3),
      stage(units(12), units(20), 2, 3),
      bottleneck(units(20), units(40), 1),
      pointwise(units(40), units(160)),
      new ReLU6(),
    );
    this.head = new Sequential(new Dropout(0.2), new Linear(units(160), classes));
  }

  forward<B extends number, H extends number, W extends number>(
    images: Tensor<[B, 3, H, W]>,
  ): Tensor<[B, Dim<"classes">]> {
    return this.head.forward(this.features.forward(images).mean([2, 3]));
  }
}
