// Attention in shifted windows, as in the Swin transformer (Liu et al., 2021). Images are `[batch, height, width, channels]`.
import {
  arange,
  type Dim,
  type Dims,
  type Div,
  exactDiv,
  minus,
  type Minus,
  rearrange,
  scaledDotProductAttention,
  type Tensor,
  times,
  type Times,
  where,
  zeros,
} from "shapewise";
import { GELU, LayerNorm, Linear, Module, parameter, Sequential } from "shapewise/nn";

export type SwinConfig = Dims<"window" | "width" | "heads">;
type Width = Dim<"width">;
type Offsets = Minus<Times<2, Dim<"window">>, 1>;
type Grid<B extends number, H extends number, W extends number> = Tensor<[B, H, W, Width]>;

class WindowAttention extends Module {
  readonly bias: Tensor<[Dim<"heads">, Offsets, Offsets]>;
  readonly project: Linear<Width, Times<3, Width>>;
  readonly merge: Linear<Width, Width>;

  constructor(
    readonly config: SwinConfig,
    readonly shift: number,
  ) {
    super();
    const { window, width, heads } = config;
    const offsets = minus(times(2, window), 1);
    this.bias = parameter(zeros([heads, offsets, offsets]));
    this.project = new Linear(width, times(3, width));
    this.merge = new Linear(width, width);
  }

  forward<B extends number, H extends number, W extends number>(x: Grid<B, H, W>): Grid<B, H, W> {
    const [{ window: m, heads }, { shift }, [, height, width]] = [this.config, this, x.shape];
    const projected = this.project.forward(x.roll([-shift, -shift], [1, 2]));
    const [query, key, value] = rearrange(
      projected,
      "b (h m) (w n) (three heads d) -> three b (h w) heads (m n) d",
      { m, n: m, three: 3, heads },
    ).unbind();

    // A pair of cells has a bias for how far apart they are, down and across.
    const places = arange(m, { dtype: "int64" });
    const apart = places
      .unsqueeze(1)
      .sub(places)
      .add(m - 1);
    const bias = rearrange(
      this.bias.index([":", apart]).index([":", ":", ":", apart]),
      "heads i j k l -> heads (i k) (j l)",
    );

    // Cells that the shift carried over an edge are not neighbours of those that they now lie beside.
    const regions = arange(height)
      .ge(height - shift)
      .mul(2)
      .unsqueeze(1)
      .add(arange(width).ge(width - shift));
    const cells = rearrange(regions, "(h m) (w n) -> (h w) 1 (m n) 1", { m, n: m });
    const mixed = scaledDotProductAttention(query, key, value, {
      mask: where(cells.eq(cells.mT), bias, -Infinity),
    });

    const grid = rearrange(mixed, "b (h w) heads (m n) d -> b (h m) (w n) (heads d)", {
      m,
      h: exactDiv(height, m),
    });
    return this.merge.forward(grid).roll([shift, shift], [1, 2]);
  }
}

class Block extends Module {
  readonly attend;
  readonly feed;

  constructor(config: SwinConfig, shift: number) {
    super();
    const { width } = config;
    this.attend = new Sequential(new LayerNorm(width), new WindowAttention(config, shift));
    this.feed = new Sequential(
      new LayerNorm(width),
      new Linear(width, times(4, width)),
      new GELU(),
      new Linear(times(4, width), width),
    );
  }

  forward<B extends number, H extends number, W extends number>(x: Grid<B, H, W>): Grid<B, H, W> {
    const attended = x.add(this.attend.forward(x));
    return attended.add(this.feed.forward(attended));
  }
}

/** Blocks whose windows are shifted in turn, and then a merger of each 2 × 2 cells into one of twice the width. */
export class SwinStage extends Module {
  readonly blocks: Block[];
  readonly shrink;

  constructor(config: SwinConfig, depth: number) {
    super();
    const { window, width } = config;
    this.blocks = Array.from(
      { length: depth },
      (_, index) => new Block(config, (index % 2) * Math.floor(window / 2)),
    );
    this.shrink = new Sequential(
      new LayerNorm(times(4, width)),
      new Linear(times(4, width), times(2, width), { bias: false }),
    );
  }

  forward<B extends number, H extends number, W extends number>(
    grid: Grid<B, H, W>,
  ): Tensor<[B, Div<H, 2>, Div<W, 2>, Times<2, Width>]> {
    let x = grid;
    for (const block of this.blocks) x = block.forward(x);
    return this.shrink.forward(rearrange(x, "b (h i) (w j) c -> b h w (j i c)", { i: 2, j: 2 }));
  }
}
