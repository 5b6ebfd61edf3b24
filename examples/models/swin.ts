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
type Heads = Dim<"heads">;
type Window = Dim<"window">;
type Cells = Times<Window, Window>;
type Windows<H, W> = Times<Div<H, Window>, Div<W, Window>>;
type Offsets = Minus<Times<2, Window>, 1>;
type Grid<B extends number, H extends number, W extends number> = Tensor<[B, H, W, Width]>;

/** A pair of cells has a bias for how far apart they are, down and across. */
function biasOfPairs(table: Tensor<[Heads, Offsets, Offsets]>, m: Window): Tensor<[Heads, Cells, Cells]> {
  const places = arange(m, { dtype: "int64" });
  const apart = places.unsqueeze(1).sub(places.sub(m - 1));
  return rearrange(
    table.index([":", apart]).index([":", ":", ":", apart]),
    "heads i j k l -> heads (i k) (j l)",
  );
}

/** Cells that the shift carried over an edge are not neighbours of those that they now lie beside. */
function neighbours<H extends number, W extends number>(
  height: H,
  width: W,
  m: Window,
  shift: number,
): Tensor<[Windows<H, W>, 1, Cells, Cells], "bool"> {
  const [rows, columns] = [arange(height).ge(height - shift), arange(width).ge(width - shift)];
  const grid: Tensor<[H, W]> = rows.mul(2).unsqueeze(1).add(columns);
  const regions = rearrange(grid, "(h m) (w n) -> (h w) 1 (m n) 1", { m, n: m });
  return regions.eq(regions.mT);
}

class WindowAttention extends Module {
  readonly bias: Tensor<[Heads, Offsets, Offsets]>;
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
    const { window: m, heads } = this.config;
    const { shift } = this;
    const projected = this.project.forward(x.roll([-shift, -shift], [1, 2]));
    const [query, key, value] = rearrange(
      projected,
      "b (h m) (w n) (three heads d) -> three b (h w) heads (m n) d",
      { m, n: m, three: 3, heads },
    ).unbind();
    const mask = where(neighbours(x.size(1), x.size(2), m, shift), biasOfPairs(this.bias, m), -Infinity);
    const mixed: Tensor<[B, Windows<H, W>, Heads, Cells, Div<Width, Heads>]> = scaledDotProductAttention(
      query,
      key,
      value,
      { mask },
    );
    const grid = rearrange(mixed, "b (h w) heads (m n) d -> b (h m) (w n) (heads d)", {
      m,
      h: exactDiv(x.size(1), m),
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
