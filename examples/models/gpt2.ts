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
  type Times,
  zeros,
} from "shapewise";
import { Embedding, LayerNorm, Linear, Module } from "shapewise/nn";

export interface GPT2Config extends Dims<"vocabulary" | "positions" | "width" | "inner" | "heads"> {
  depth: number;
  eps: number;
  /** Whether queries, keys and values have a bias, as in the published weights. */
  hasBias: boolean;
  isTied: boolean;
}

type Width = Dim<"width">;
type Hidden<B extends number, T extends number> = Tensor<[B, T, Width]>;
type Keys<B extends number, T extends number> = Tensor<[B, Dim<"heads">, T, Div<Width, Dim<"heads">>]>;
type Memory<B extends number, T extends number> = { keys: Keys<B, T>; values: Keys<B, T> };
export type Cache<B extends number, T extends number> = { length: T; layers: Memory<B, T>[] };

class Block extends Module {
  readonly ln_1;
  readonly attn: { c_attn: Linear<Width, Times<3, Width>>; c_proj: Linear<Width, Width> };
  readonly ln_2;
  readonly mlp;

  constructor(readonly config: GPT2Config) {
    super();
    const { width, inner, eps, hasBias } = config;
    this.ln_1 = new LayerNorm(width, { eps });
    this.attn = {
      c_attn: new Linear(width, times(3, width), { bias: hasBias }),
      c_proj: new Linear(width, width),
    };
    this.ln_2 = new LayerNorm(width, { eps });
    this.mlp = { c_fc: new Linear(width, inner), c_proj: new Linear(inner, width) };
  }

  forward<B extends number, T extends number, Past extends number>(
    x: Hidden<B, T>,
    past: Memory<B, Past>,
    mask: Tensor<[T, Plus<Past, T>], "bool">,
  ): [Hidden<B, T>, Memory<B, Plus<Past, T>>] {
    const fused = this.attn.c_attn.forward(this.ln_1.forward(x));
    const [query, key, value] = fused.unflatten(2, [3, this.config.heads, -1]).transpose(1, 3).unbind(2);
    const keys = cat([past.keys, key], 2);
    const values = cat([past.values, value], 2);
    const mixed = scaledDotProductAttention(query, keys, values, { mask });
    const attended = x.add(this.attn.c_proj.forward(mixed.transpose(1, 2).flatten(2)));
    const expanded = gelu(this.mlp.c_fc.forward(this.ln_2.forward(attended)), { approximate: "tanh" });
    return [attended.add(this.mlp.c_proj.forward(expanded)), { keys, values }];
  }
}

export class GPT2 extends Module {
  readonly transformer;
  readonly lm_head;

  constructor(readonly config: GPT2Config) {
    super();
    const { vocabulary, positions, width, depth, eps } = config;
    this.transformer = {
      wte: new Embedding(vocabulary, width),
      wpe: new Embedding(positions, width),
      h: Array.from({ length: depth }, () => new Block(config)),
      ln_f: new LayerNorm(width, { eps }),
    };
    this.lm_head = new Linear(width, vocabulary, { bias: false });
    if (config.isTied) this.lm_head.weight = this.transformer.wte.weight;
  }

  emptyCache<B extends number>(batch: B): Cache<B, 0> {
    const { width, heads } = this.config;
    const none = zeros([batch, heads, 0, exactDiv(width, heads)]);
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
