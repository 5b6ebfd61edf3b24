// BERT (Devlin et al., 2018), with its two pre-training heads.
import {
  arange,
  crossEntropy,
  type Dim,
  type Dims,
  type Div,
  gelu,
  scaledDotProductAttention,
  type Tensor,
} from "shapewise";
import { Embedding, GELU, LayerNorm, Linear, Module, Sequential } from "shapewise/nn";

export type BertConfig = Dims<"vocabulary" | "positions" | "width" | "heads" | "inner">;
type Width = Dim<"width">;
type Heads = Dim<"heads">;
type Hidden<B extends number, T extends number> = Tensor<[B, T, Width]>;
type Ids<B extends number, T extends number> = Tensor<[B, T], "int64">;

class Block extends Module {
  readonly query: Linear<Width, Width>;
  readonly key: Linear<Width, Width>;
  readonly value: Linear<Width, Width>;
  readonly merge: Linear<Width, Width>;
  readonly attentionNorm: LayerNorm<Width>;
  readonly up: Linear<Width, Dim<"inner">>;
  readonly down: Linear<Dim<"inner">, Width>;
  readonly outputNorm: LayerNorm<Width>;

  constructor(readonly config: BertConfig) {
    super();
    const { width, inner } = config;
    this.query = new Linear(width, width);
    this.key = new Linear(width, width);
    this.value = new Linear(width, width);
    this.merge = new Linear(width, width);
    this.attentionNorm = new LayerNorm(width, { eps: 1e-12 });
    this.up = new Linear(width, inner);
    this.down = new Linear(inner, width);
    this.outputNorm = new LayerNorm(width, { eps: 1e-12 });
  }

  forward<B extends number, T extends number>(
    x: Hidden<B, T>,
    isToken: Tensor<[B, T], "bool">,
  ): Hidden<B, T> {
    const split = (whole: Hidden<B, T>): Tensor<[B, Heads, T, Div<Width, Heads>]> =>
      whole.unflatten(2, [this.config.heads, -1]).transpose(1, 2);
    const [query, key, value] = [
      split(this.query.forward(x)),
      split(this.key.forward(x)),
      split(this.value.forward(x)),
    ];
    const mixed = scaledDotProductAttention(query, key, value, { mask: isToken.slice(":", null, null) });
    const attended = this.attentionNorm.forward(x.add(this.merge.forward(mixed.transpose(1, 2).flatten(2))));
    return this.outputNorm.forward(attended.add(this.down.forward(gelu(this.up.forward(attended)))));
  }
}

export class Bert extends Module {
  readonly tokens: Embedding<Dim<"vocabulary">, Width>;
  readonly positions: Embedding<Dim<"positions">, Width>;
  readonly segments: Embedding<2, Width>;
  readonly norm: LayerNorm<Width>;
  readonly blocks: Block[];
  readonly transform;
  readonly pooler: Linear<Width, Width>;
  readonly follows: Linear<Width, 2>;

  constructor(config: BertConfig, depth: number) {
    super();
    const { vocabulary, positions, width } = config;
    this.tokens = new Embedding(vocabulary, width);
    this.positions = new Embedding(positions, width);
    this.segments = new Embedding(2, width);
    this.norm = new LayerNorm(width, { eps: 1e-12 });
    this.blocks = Array.from({ length: depth }, () => new Block(config));
    this.transform = new Sequential(
      new Linear(width, width),
      new GELU(),
      new LayerNorm(width, { eps: 1e-12 }),
    );
    this.pooler = new Linear(width, width);
    this.follows = new Linear(width, 2);
  }

  /** The id 0 is padding, which no position attends to. */
  forward<B extends number, T extends number>(ids: Ids<B, T>, segments: Ids<B, T>): Hidden<B, T> {
    const places = this.positions.forward(arange(ids.size(1), { dtype: "int64" }));
    let x = this.norm.forward(this.tokens.forward(ids).add(places).add(this.segments.forward(segments)));
    for (const block of this.blocks) x = block.forward(x, ids.ne(0));
    return x;
  }

  /** `hiddenIds` has the id of each masked token, and -100 elsewhere. */
  loss<B extends number, T extends number>(
    hidden: Hidden<B, T>,
    hiddenIds: Ids<B, T>,
    isNext: Tensor<[B], "int64">,
  ): Tensor<[]> {
    const words = this.transform.forward(hidden).matmul(this.tokens.weight.T);
    const order = this.follows.forward(this.pooler.forward(hidden.select(1, 0)).tanh());
    return crossEntropy(words.flatten(0, 1), hiddenIds.flatten()).add(crossEntropy(order, isNext));
  }
}
