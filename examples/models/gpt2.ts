// GPT-2 (Radford et al., 2019). Layers have the names that published checkpoints use.
import {
  arange,
  cat,
  crossEntropy,
  type Dim,
  type Dims,
  type Div,
  exactDiv,
  gelu,
  plus,
  type Plus,
  scaledDotProductAttention,
  type Tensor,
  times,
  zeros,
} from "shapewise";
import { Embedding, LayerNorm, Linear, ModuleWith } from "shapewise/nn";

export interface GPT2Config extends Dims<"vocabulary" | "positions" | "width" | "inner" | "heads"> {
  depth: number;
  eps: number;
  /** Whether queries, keys and values have a bias, as in the published weights. */
  hasBias: boolean;
  isTied: boolean;
}

type Hidden<B extends number, T extends number> = Tensor<[B, T, Dim<"width">]>;
type Memory<B extends number, T extends number> = Record<
  "keys" | "values",
  Tensor<[B, Dim<"heads">, T, Div<Dim<"width">, Dim<"heads">>]>
>;
export type Cache<B extends number, T extends number> = { length: T; layers: Memory<B, T>[] };

class Block extends ModuleWith<GPT2Config> {
  ln_1 = new LayerNorm(this.width, { eps: this.eps });
  attn = {
    c_attn: new Linear(this.width, times(3, this.width), { bias: this.hasBias }),
    c_proj: new Linear(this.width, this.width),
  };
  ln_2 = new LayerNorm(this.width, { eps: this.eps });
  mlp = { c_fc: new Linear(this.width, this.inner), c_proj: new Linear(this.inner, this.width) };

  forward<B extends number, T extends number, Past extends number>(
    x: Hidden<B, T>,
    past: Memory<B, Past>,
    mask: Tensor<[T, Plus<Past, T>], "bool">,
  ): [Hidden<B, T>, Memory<B, Plus<Past, T>>] {
    const [query, key, value] = this.attn.c_attn
      .forward(this.ln_1.forward(x))
      .unflatten(2, [3, this.heads, exactDiv(this.width, this.heads)])
      .transpose(1, 3)
      .unbind(2);
    const keys = cat([past.keys, key], 2);
    const values = cat([past.values, value], 2);
    const mixed = scaledDotProductAttention(query, keys, values, { mask });
    const attended = x.add(this.attn.c_proj.forward(mixed.transpose(1, 2).flatten(2)));
    const expanded = gelu(this.mlp.c_fc.forward(this.ln_2.forward(attended)), { approximate: "tanh" });
    return [attended.add(this.mlp.c_proj.forward(expanded)), { keys, values }];
  }
}

export class GPT2 extends ModuleWith<GPT2Config> {
  transformer = {
    wte: new Embedding(this.vocabulary, this.width),
    wpe: new Embedding(this.positions, this.width),
    h: Array.from({ length: this.depth }, () => new Block(this.config)),
    ln_f: new LayerNorm(this.width, { eps: this.eps }),
  };
  lm_head = new Linear(this.width, this.vocabulary, { bias: false });

  constructor(config: GPT2Config) {
    super(config);
    if (this.isTied) this.lm_head.weight = this.transformer.wte.weight;
  }

  emptyCache<B extends number>(batch: B): Cache<B, 0> {
    const none = zeros([batch, this.heads, 0, exactDiv(this.width, this.heads)]);
    return { length: 0, layers: this.transformer.h.map(() => ({ keys: none, values: none })) };
  }

  /** Reads `ids`, which follow the tokens that are in the cache. `lm_head` turns the result into logits. */
  forward<B extends number, T extends number, Past extends number>(
    ids: Tensor<[B, T], "int64">,
    past: Cache<B, Past>,
  ): { hidden: Hidden<B, T>; cache: Cache<B, Plus<Past, T>> } {
    const { wte, wpe, h, ln_f } = this.transformer;
    const length = plus(past.length, ids.size(1));
    const places = arange(ids.size(1), { dtype: "int64" }).add(past.length);
    const mask = arange(length).le(places.unsqueeze(1));
    let x = wte.forward(ids).add(wpe.forward(places));
    const layers: Memory<B, Plus<Past, T>>[] = [];
    for (const [index, block] of h.entries()) {
      const memory = past.layers[index];
      if (memory === undefined) throw new Error("The cache is that of a shallower model");
      [x, layers[index]] = block.forward(x, memory, mask);
    }
    return { hidden: ln_f.forward(x), cache: { length, layers } };
  }

  /** Each position predicts the token after it. */
  loss<B extends number, T extends number>(ids: Tensor<[B, T], "int64">): Tensor<[]> {
    const { hidden } = this.forward(ids, this.emptyCache(ids.size(0)));
    const logits = this.lm_head.forward(hidden.slice(":", ":-1"));
    return crossEntropy(logits.flatten(0, 1), ids.slice(":", "1:").flatten());
  }
}
