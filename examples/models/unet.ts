// U-Net (Ronneberger et al., 2015), with padded convolutions, so that it gives a class for every pixel of any image.
import {
  cat,
  crossEntropy,
  type Dim,
  type Dims,
  type FloorDiv,
  minus,
  type Tensor,
  times,
  type Times,
} from "shapewise";
import { Conv2d, ConvTranspose2d, MaxPool2d, Module, ModuleWith, ReLU, Sequential } from "shapewise/nn";

export type UNetConfig = Dims<"channels" | "width" | "classes"> & { depth: number };
type Half<Size> = FloorDiv<Size, 2>;
type Even<Size> = Times<2, Half<Size>>;

class DoubleConv<In extends number, Out extends number> extends Module {
  readonly body;

  constructor(inputs: In, outputs: Out) {
    super();
    this.body = new Sequential(
      new Conv2d(inputs, outputs, 3, { padding: 1 }),
      new ReLU(),
      new Conv2d(outputs, outputs, 3, { padding: 1 }),
      new ReLU(),
    );
  }

  forward<B extends number, H extends number, W extends number>(
    x: Tensor<[B, In, H, W]>,
  ): Tensor<[B, Out, H, W]> {
    return this.body.forward(x);
  }
}

/** Goes down to half the image and twice the channels, through any deeper levels, and up again. */
class Level<C extends number> extends ModuleWith<{ width: C; depth: number }> {
  down = new Sequential(new MaxPool2d(2), new DoubleConv(this.width, times(2, this.width)));
  deeper: Level<Times<2, C>> | undefined =
    this.depth > 1 ? new Level({ width: times(2, this.width), depth: this.depth - 1 }) : undefined;
  up = new ConvTranspose2d(times(2, this.width), this.width, 2, { stride: 2 });
  merge = new DoubleConv(times(2, this.width), this.width);

  forward<B extends number, H extends number, W extends number>(skip: Tensor<[B, C, H, W]>): typeof skip {
    const low: Tensor<[B, Times<2, C>, Half<H>, Half<W>]> = this.down.forward(skip);
    const high: Tensor<[B, C, Even<H>, Even<W>]> = this.up.forward(this.deeper?.forward(low) ?? low);
    // Pooling drops an odd last row or column, and without it the skip would not line up.
    const restored = high.pad([0, minus(skip.size(3), high.size(3)), 0, minus(skip.size(2), high.size(2))]);
    return this.merge.forward(cat([skip, restored], 1));
  }
}

export class UNet extends ModuleWith<UNetConfig> {
  layers = new Sequential(
    new DoubleConv(this.channels, this.width),
    new Level(this.config),
    new Conv2d(this.width, this.classes, 1),
  );

  forward<B extends number, H extends number, W extends number>(
    images: Tensor<[B, Dim<"channels">, H, W]>,
  ): Tensor<[B, Dim<"classes">, H, W]> {
    return this.layers.forward(images);
  }

  loss<B extends number, H extends number, W extends number>(
    images: Tensor<[B, Dim<"channels">, H, W]>,
    labels: Tensor<[B, H, W], "int64">,
  ): Tensor<[]> {
    return crossEntropy(this.forward(images), labels);
  }
}
