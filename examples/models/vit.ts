// The vision transformer (Dosovitskiy et al., 2020).
import {
  cat,
  crossEntropy,
  type Dim,
  type Dims,
  exactDiv,
  plus,
  randn,
  rearrange,
  type Tensor,
  times,
  zeros,
} from "shapewise";
import { LayerNorm, Linear, ModuleWith, parameter, TransformerEncoderLayer } from "shapewise/nn";

export type VitConfig = Dims<"patch" | "width" | "heads" | "inner" | "classes"> & { depth: number };

/** It learns a vector for each patch's position, so the image's size is part of its type. */
export class Vit<H extends number, W extends number> extends ModuleWith<VitConfig & { rows: H; columns: W }> {
  patches = times(exactDiv(this.rows, this.patch), exactDiv(this.columns, this.patch));
  token = parameter(zeros([1, 1, this.width]));
  positions = parameter(randn([plus(this.patches, 1), this.width]).mul(0.02));
  embed = new Linear(times(3, times(this.patch, this.patch)), this.width);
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

  forward<B extends number>(images: Tensor<[B, 3, H, W]>): Tensor<[B, Dim<"classes">]> {
    const patches = rearrange(images, "b c (h p) (w q) -> b (h w) (c p q)", { p: this.patch, q: this.patch });
    const token = this.token.expand([images.size(0), -1, -1]);
    let x = cat([token, this.embed.forward(patches)], 1).add(this.positions);
    for (const block of this.blocks) x = block.forward(x);
    return this.head.forward(this.norm.forward(x.select(1, 0)));
  }

  loss<B extends number>(images: Tensor<[B, 3, H, W]>, labels: Tensor<[B], "int64">): Tensor<[]> {
    return crossEntropy(this.forward(images), labels);
  }
}
