// ResNet with basic blocks (He et al., 2015). Depths of [2, 2, 2, 2] give ResNet-18, and [3, 4, 6, 3] ResNet-34.
import {
  type CeilDiv,
  crossEntropy,
  type Dim,
  type Dims,
  floorDiv,
  type Tensor,
  times,
  type Times,
} from "shapewise";
import {
  BatchNorm2d,
  Conv2d,
  Identity,
  Linear,
  MaxPool2d,
  Module,
  ModuleWith,
  ReLU,
  Sequential,
} from "shapewise/nn";

export type ResNetConfig = Dims<"width" | "classes"> & { depths: [number, number, number, number] };

/** Any layer that does to a shape what a block does. */
interface Strided<In extends number, Out extends number, Stride extends number> extends Module {
  forward: Block<In, Out, Stride>["forward"];
}

function convNorm<In extends number, Out extends number, Kernel extends number, Stride extends number>(
  inputs: In,
  outputs: Out,
  kernel: Kernel,
  stride: Stride,
) {
  return new Sequential(
    new Conv2d(inputs, outputs, kernel, { stride, padding: floorDiv(kernel, 2), bias: false }),
    new BatchNorm2d(outputs),
  );
}

class Block<In extends number, Out extends number, Stride extends number> extends Module {
  readonly body;
  readonly shortcut;

  constructor(inputs: In, outputs: Out, stride: Stride, shortcut: NoInfer<Strided<In, Out, Stride>>) {
    super();
    this.body = new Sequential(
      convNorm(inputs, outputs, 3, stride),
      new ReLU(),
      convNorm(outputs, outputs, 3, 1),
    );
    this.shortcut = shortcut;
  }

  forward<B extends number, H extends number, W extends number>(
    x: Tensor<[B, In, H, W]>,
  ): Tensor<[B, Out, CeilDiv<H, Stride>, CeilDiv<W, Stride>]> {
    return this.body.forward(x).add(this.shortcut.forward(x)).relu();
  }
}

function blocks<C extends number>(width: C, count: number) {
  return Array.from({ length: count }, () => new Block(width, width, 1, new Identity()));
}

function stage<C extends number>(width: C, depth: number): Strided<C, Times<2, C>, 2> {
  const wider = times(2, width);
  return new Sequential(
    new Block(width, wider, 2, convNorm(width, wider, 1, 2)),
    ...blocks(wider, depth - 1),
  );
}

export class ResNet extends ModuleWith<ResNetConfig> {
  features = new Sequential(
    convNorm(3, this.width, 7, 2),
    new ReLU(),
    new MaxPool2d(3, { stride: 2, padding: 1 }),
    ...blocks(this.width, this.depths[0]),
    stage(this.width, this.depths[1]),
    stage(times(2, this.width), this.depths[2]),
    stage(times(4, this.width), this.depths[3]),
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
