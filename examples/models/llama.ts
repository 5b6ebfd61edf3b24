// Llama (Touvron et al., 2023), which with biases on queries, keys and values is also Qwen2. Layers have the names
// that published checkpoints use, so `loadStateDict` takes those as they are.
import {
  arange,
  cat,
  crossEntropy,
  type Dim,
  type Dims,
  type Div,
  exactDiv,
  full,
  plus,
  type Plus,
  scaledDotProductAttention,
  silu,
  stack,
  type Tensor,
  times,
  zeros,
} from "shapewise";
import { Embedding, Linear, ModuleWith, RMSNorm } from "shapewise/nn";

export interface LlamaConfig extends Dims<
  "vocabulary" | "width" | "inner" | "heads" | "keyHeads" | "headWidth"
> {
  depth: number;
  eps: number;
  /** The base of the rotary wavelengths. */
  theta: number;
  /** Llama 3 slows by `factor` what turns under `low` times in `context`, and leaves what turns over `high` times. */
  stretch?: { factor: number; low: number; high: number; context: number } | undefined;
  /** Whether queries, keys and values have a bias. */
  hasQueryBias: boolean;
  hasOutputBias: boolean;
  hasMlpBias: boolean;
  isTied: boolean;
}

type HeadWidth = Dim<"headWidth">;
type Hidden<B extends number, T extends number> = Tensor<[B, T, Dim<"width">]>;
type Angles<T extends number> = Tensor<[T, 2, Div<HeadWidth, 2>]>;
type Turns<T extends number> = Record<"cos" | "sin", Angles<T>>;
type Memory<B extends number, T extends number> = Record<
  "keys" | "values",
  Tensor<[B, Dim<"keyHeads">, T, HeadWidth]>
>;
export type Cache<B extends number, T extends number> = { length: T; layers: Memory<B, T>[] };

function rotaryFrequencies({ headWidth, theta, stretch }: LlamaConfig): Tensor<[Div<HeadWidth, 2>]> {
  const plain = full([], theta).pow(arange(exactDiv(headWidth, 2)).div(-headWidth / 2));
  if (stretch === undefined) return plain;
  const { factor, low, high, context } = stretch;
  const turns = plain.mul(context / (2 * Math.PI));
  const kept = turns.sub(low).div(high - low);
  return plain.div(factor).lerp(plain, kept.clamp(0, 1));
}

/** Each number in the first half of a head makes a point with its partner in the second, which turns with position. */
function rotate<B extends number, H extends number, T extends number>(
  x: Tensor<[B, H, T, HeadWidth]>,
  { cos, sin }: Turns<T>,
): typeof x {
  const halves = x.unflatten(3, [2, -1]);
  return halves.mul(cos).add(halves.flip(3).mul(sin)).flatten(3);
}

class Block extends ModuleWith<LlamaConfig> {
  input_layernorm = new RMSNorm(this.width, { eps: this.eps });
  self_attn = {
    q_proj: new Linear(this.width, times(this.heads, this.headWidth), { bias: this.hasQueryBias }),
    k_proj: new Linear(this.width, times(this.keyHeads, this.headWidth), { bias: this.hasQueryBias }),
    v_proj: new Linear(this.width, times(this.keyHeads, this.headWidth), { bias: this.hasQueryBias }),
    o_proj: new Linear(times(this.heads, this.headWidth), this.width, { bias: this.hasOutputBias }),
  };
  post_attention_layernorm = new RMSNorm(this.width, { eps: this.eps });
  mlp = {
    gate_proj: new Linear(this.width, this.inner, { bias: this.hasMlpBias }),
    up_proj: new Linear(this.width, this.inner, { bias: this.hasMlpBias }),
    down_proj: new Linear(this.inner, this.width, { bias: this.hasMlpBias }),
  };

  forward<B extends number, T extends number, Past extends number>(
    x: Hidden<B, T>,
    past: Memory<B, Past>,
    turns: Turns<T>,
    mask: Tensor<[T, Plus<Past, T>], "bool">,
  ): [Hidden<B, T>, Memory<B, Plus<Past, T>>] {
    const { q_proj, k_proj, v_proj, o_proj } = this.self_attn;
    const normed = this.input_layernorm.forward(x);
    const query = q_proj.forward(normed).unflatten(2, [this.heads, this.headWidth]).transpose(1, 2);
    const key = k_proj.forward(normed).unflatten(2, [this.keyHeads, this.headWidth]).transpose(1, 2);
    const value = v_proj.forward(normed).unflatten(2, [this.keyHeads, this.headWidth]).transpose(1, 2);
    const keys = cat([past.keys, rotate(key, turns)], 2);
    const values = cat([past.values, value], 2);
    const mixed = scaledDotProductAttention(rotate(query, turns), keys, values, { mask, enableGqa: true });
    x = x.add(o_proj.forward(mixed.transpose(1, 2).flatten(2)));

    const input = this.post_attention_layernorm.forward(x);
    const gated = silu(this.mlp.gate_proj.forward(input)).mul(this.mlp.up_proj.forward(input));
    return [x.add(this.mlp.down_proj.forward(gated)), { keys, values }];
  }
}

export class Llama extends ModuleWith<LlamaConfig> {
  model = {
    embed_tokens: new Embedding(this.vocabulary, this.width),
    layers: Array.from({ length: this.depth }, () => new Block(this.config)),
    norm: new RMSNorm(this.width, { eps: this.eps }),
  };
  lm_head = new Linear(this.width, this.vocabulary, { bias: false });
  frequencies = rotaryFrequencies(this.config);

  constructor(config: LlamaConfig) {
    super(config);
    if (this.isTied) this.lm_head.weight = this.model.embed_tokens.weight;
  }

  emptyCache<B extends number>(batch: B): Cache<B, 0> {
    const none = zeros([batch, this.keyHeads, 0, this.headWidth]);
    return { length: 0, layers: this.model.layers.map(() => ({ keys: none, values: none })) };
  }

  /** Reads `ids`, which follow the tokens that are in the cache. `lm_head` turns the result into logits. */
  forward<B extends number, T extends number, Past extends number>(
    ids: Tensor<[B, T], "int64">,
    past: Cache<B, Past>,
  ): { hidden: Hidden<B, T>; cache: Cache<B, Plus<Past, T>> } {
    const length = plus(past.length, ids.size(1));
    const places = arange(ids.size(1)).add(past.length).unsqueeze(1);
    const angles: Angles<T> = stack([places.neg(), places], 1).mul(this.frequencies);
    const turns = { cos: angles.cos(), sin: angles.sin() };
    const mask = arange(length).le(places);
    let x = this.model.embed_tokens.forward(ids);
    const layers: Memory<B, Plus<Past, T>>[] = [];
    for (const [index, block] of this.model.layers.entries()) {
      const memory = past.layers[index];
      if (memory === undefined) throw new Error("The cache is that of a shallower model");
      [x, layers[index]] = block.forward(x, memory, turns, mask);
    }
    return { hidden: this.model.norm.forward(x), cache: { length, layers } };
  }

  /** Each position predicts the token after it. */
  loss<B extends number, T extends number>(ids: Tensor<[B, T], "int64">): Tensor<[]> {
    const { hidden } = this.forward(ids, this.emptyCache(ids.size(0)));
    const logits = this.lm_head.forward(hidden.slice(":", ":-1"));
    return crossEntropy(logits.flatten(0, 1), ids.slice(":", "1:").flatten());
  }
}
