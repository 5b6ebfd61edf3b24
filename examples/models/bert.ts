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
import { Embedding, GELU, LayerNorm, Linear, ModuleWith, Sequential } from "shapewise/nn";

export type BertConfig = Dims<"vocabulary" | "context" | "width" | "heads" | "inner"> & { depth: number };
type Hidden<B extends number, T extends number> = Tensor<[B, T, Dim<"width">]>;
type Ids<B extends number, T extends number> = Tensor<[B, T], "int64">;

class Block extends ModuleWith<BertConfig> {
  query = new Linear(this.width, this.width);
  key = new Linear(this.width, this.width);
  value = new Linear(this.width, this.width);
  merge = new Linear(this.width, this.width);
  attentionNorm = new LayerNorm(this.width, { eps: 1e-12 });
  up = new Linear(this.width, this.inner);
  down = new Linear(this.inner, this.width);
  outputNorm = new LayerNorm(this.width, { eps: 1e-12 });

  forward<B extends number, T extends number>(x: Hidden<B, T>, isToken: Tensor<[B, T], "bool">): typeof x {
    const split = (whole: typeof x): Tensor<[B, Dim<"heads">, T, Div<Dim<"width">, Dim<"heads">>]> =>
      whole.unflatten(2, [this.heads, -1]).transpose(1, 2);
    const mixed = scaledDotProductAttention(
      split(this.query.forward(x)),
      split(this.key.forward(x)),
      split(this.value.forward(x)),
      { mask: isToken.slice(":", null, null) },
    );
    x = this.attentionNorm.forward(x.add(this.merge.forward(mixed.transpose(1, 2).flatten(2))));
    return this.outputNorm.forward(x.add(this.down.forward(gelu(this.up.forward(x)))));
  }
}

export class Bert extends ModuleWith<BertConfig> {
  tokens = new Embedding(this.vocabulary, this.width);
  positions = new Embedding(this.context, this.width);
  segments = new Embedding(2, this.width);
  norm = new LayerNorm(this.width, { eps: 1e-12 });
  blocks = Array.from({ length: this.depth }, () => new Block(this.config));
  transform = new Sequential(
    new Linear(this.width, this.width),
    new GELU(),
    new LayerNorm(this.width, { eps: 1e-12 }),
  );
  pooler = new Linear(this.width, this.width);
  follows = new Linear(this.width, 2);

  /** The id 0 is padding, which no position attends to. */
  forward<B extends number, T extends number>(ids: Ids<B, T>, segments: Ids<B, T>): Hidden<B, T> {
    const places = arange(ids.size(1), { dtype: "int64" });
    let x = this.tokens.forward(ids).add(this.positions.forward(places));
    x = this.norm.forward(x.add(this.segments.forward(segments)));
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
