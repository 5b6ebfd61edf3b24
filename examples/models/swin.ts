// Attention in shifted windows, as in the Swin transformer (Liu et al., 2021). Images are `[batch, height, width, channels]`.
import {
  arange,
  type Dim,
  type Dims,
  type Div,
  exactDiv,
  minus,
  rearrange,
  scaledDotProductAttention,
  type Tensor,
  times,
  type Times,
  where,
  zeros,
} from "shapewise";
import { GELU, LayerNorm, Linear, ModuleWith, parameter, Sequential } from "shapewise/nn";

export type SwinConfig = Dims<"window" | "width" | "heads"> & { depth: number };
type Cells = Times<Dim<"window">, Dim<"window">>;
type Grid<B extends number, H extends number, W extends number> = Tensor<[B, H, W, Dim<"width">]>;

class WindowAttention extends ModuleWith<SwinConfig & { shift: number }> {
  offsets = minus(times(2, this.window), 1);
  bias = parameter(zeros([this.heads, this.offsets, this.offsets]));
  project = new Linear(this.width, times(3, this.width));
  merge = new Linear(this.width, this.width);

  /** A pair of cells has a bias for how far apart they are, down and across. */
  biasOfPairs(): Tensor<[Dim<"heads">, Cells, Cells]> {
    const places = arange(this.window, { dtype: "int64" });
    const apart = places.unsqueeze(1).sub(places.sub(this.window - 1));
    const down = apart.repeatInterleave(this.window, 0).repeatInterleave(this.window, 1);
    return this.bias.index([":", down, apart.tile([this.window, this.window])]);
  }

  forward<B extends number, H extends number, W extends number>(x: Grid<B, H, W>): typeof x {
    const { window: m, heads, shift } = this;
    const [, height, width] = x.shape;
    const [query, key, value] = rearrange(
      this.project.forward(x.roll([-shift, -shift], [1, 2])),
      "b (h m) (w n) (three heads d) -> three b (h w) heads (m n) d",
      { m, n: m, three: 3, heads, d: exactDiv(this.width, heads) },
    ).unbind();

    // Cells that the shift carried over an edge are not neighbours of those that they now lie beside.
    const [rows, columns] = [arange(height).ge(height - shift), arange(width).ge(width - shift)];
    const sides: Tensor<[H, W]> = rows.mul(2).unsqueeze(1).add(columns);
    const regions = rearrange(sides, "(h m) (w n) -> (h w) 1 (m n) 1", { m, n: m });
    const mask = where(regions.eq(regions.mT), this.biasOfPairs(), -Infinity);

    const grid: typeof x = rearrange(
      scaledDotProductAttention(query, key, value, { mask }),
      "b (h w) heads (m n) d -> b (h m) (w n) (heads d)",
      { m, h: exactDiv(height, m) },
    );
    return this.merge.forward(grid).roll([shift, shift], [1, 2]);
  }
}

class Block extends ModuleWith<SwinConfig & { shift: number }> {
  attend = new Sequential(new LayerNorm(this.width), new WindowAttention(this.config));
  feed = new Sequential(
    new LayerNorm(this.width),
    new Linear(this.width, times(4, this.width)),
    new GELU(),
    new Linear(times(4, this.width), this.width),
  );

  forward<B extends number, H extends number, W extends number>(x: Grid<B, H, W>): typeof x {
    x = x.add(this.attend.forward(x));
    return x.add(this.feed.forward(x));
  }
}

/** Blocks whose windows are shifted in turn, and then a merger of each 2 × 2 cells into one of twice the width. */
export class SwinStage extends ModuleWith<SwinConfig> {
  blocks = Array.from(
    { length: this.depth },
    (_, index) => new Block({ ...this.config, shift: (index % 2) * Math.floor(this.window / 2) }),
  );
  shrink = new Sequential(
    new LayerNorm(times(4, this.width)),
    new Linear(times(4, this.width), times(2, this.width), { bias: false }),
  );

  forward<B extends number, H extends number, W extends number>(
    x: Grid<B, H, W>,
  ): Tensor<[B, Div<H, 2>, Div<W, 2>, Times<2, Dim<"width">>]> {
    for (const block of this.blocks) x = block.forward(x);
    return this.shrink.forward(rearrange(x, "b (h i) (w j) c -> b h w (j i c)", { i: 2, j: 2 }));
  }
}
