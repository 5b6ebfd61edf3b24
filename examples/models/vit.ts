// The vision transformer (Dosovitskiy et al., 2020).
import {
  cat,
  type Dim,
  type Dims,
  type Div,
  exactDiv,
  plus,
  type Plus,
  randn,
  rearrange,
  type Tensor,
  times,
  type Times,
  zeros,
} from "shapewise";
import { LayerNorm, Linear, Module, parameter, TransformerEncoderLayer } from "shapewise/nn";

export type VitConfig = Dims<"patch" | "width" | "heads" | "inner" | "classes">;
type Patch = Dim<"patch">;
type Width = Dim<"width">;

/** It learns a vector for each patch's position, so the image's size is part of its type. */
export class Vit<H extends number, W extends number> extends Module {
  readonly token: Tensor<[1, 1, Width]>;
  readonly positions: Tensor<[Plus<Times<Div<H, Patch>, Div<W, Patch>>, 1>, Width]>;
  readonly embed: Linear<Times<3, Times<Patch, Patch>>, Width>;
  readonly blocks: TransformerEncoderLayer<Width, Dim<"heads">>[];
  readonly norm: LayerNorm<Width>;
  readonly head: Linear<Width, Dim<"classes">>;

  constructor(
    readonly config: VitConfig,
    depth: number,
    imageHeight: H,
    imageWidth: W,
  ) {
    super();
    const { patch, width, heads, inner, classes } = config;
    const patches = times(exactDiv(imageHeight, patch), exactDiv(imageWidth, patch));
    this.token = parameter(zeros([1, 1, width]));
    this.positions = parameter(randn([plus(patches, 1), width]).mul(0.02));
    this.embed = new Linear(times(3, times(patch, patch)), width);
    this.blocks = Array.from(
      { length: depth },
      () =>
        new TransformerEncoderLayer(width, heads, {
          dimFeedforward: inner,
          dropout: 0,
          activation: "gelu",
          normFirst: true,
        }),
    );
    this.norm = new LayerNorm(width);
    this.head = new Linear(width, classes);
  }

  forward<B extends number>(images: Tensor<[B, 3, H, W]>): Tensor<[B, Dim<"classes">]> {
    const { patch } = this.config;
    const patches = rearrange(images, "b c (h p) (w q) -> b (h w) (c p q)", { p: patch, q: patch });
    let x = cat([this.token.expand([images.size(0), -1, -1]), this.embed.forward(patches)], 1).add(
      this.positions,
    );
    for (const block of this.blocks) x = block.forward(x);
    return this.head.forward(this.norm.forward(x.select(1, 0)));
  }
}
