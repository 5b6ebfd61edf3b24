// The vision transformer (Dosovitskiy et al., 2020).
import {
  cat,
  crossEntropy,
  type Dim,
  type Dims,
  floorDiv,
  interpolate,
  randn,
  type Tensor,
  zeros,
} from "shapewise";
import { Conv2d, LayerNorm, Linear, ModuleWith, parameter, TransformerEncoderLayer } from "shapewise/nn";

/** Positions are learned on a square of `grid` patches a side, and stretched over any other image, as in the paper. */
export type VitConfig = Dims<"patch" | "grid" | "width" | "heads" | "inner" | "classes"> & { depth: number };

export class Vit extends ModuleWith<VitConfig> {
  token = parameter(zeros([1, 1, this.width]));
  positions = parameter(randn([1, this.width, this.grid, this.grid]).mul(0.02));
  embed = new Conv2d(3, this.width, this.patch, { stride: this.patch });
  blocks = Array.from(
    { length: this.depth },
    () =>
      new TransformerEncoderLayer(this.width, this.heads, {
        dimFeedforward: this.inner,
        dropout: 0,
        activation: "gelu",
        normFirst: true,
      }),
  );
  norm = new LayerNorm(this.width);
  head = new Linear(this.width, this.classes);

  forward<B extends number, H extends number, W extends number>(
    images: Tensor<[B, 3, H, W]>,
  ): Tensor<[B, Dim<"classes">]> {
    const positions = interpolate(this.positions, {
      size: [floorDiv(images.size(2), this.patch), floorDiv(images.size(3), this.patch)],
      mode: "bilinear",
    });
    const tokens = this.embed.forward(images).add(positions).flatten(2).mT;
    let x = cat([this.token.expand([images.size(0), -1, -1]), tokens], 1);
    for (const block of this.blocks) x = block.forward(x);
    return this.head.forward(this.norm.forward(x.select(1, 0)));
  }

  loss<B extends number, H extends number, W extends number>(
    images: Tensor<[B, 3, H, W]>,
    labels: Tensor<[B], "int64">,
  ): Tensor<[]> {
    return crossEntropy(this.forward(images), labels);
  }
}
