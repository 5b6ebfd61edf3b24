// GPT-2's architecture. Every method is generic over the batch size and the length, and the model over its own
// sizes, so the compiler checks each shape once, for all of them.
import { arange, gelu, scaledDotProductAttention, type Tensor, times, type Times } from "shapewise";
import { Embedding, LayerNorm, Linear, Module } from "shapewise/nn";

export interface HeadConfig<Heads extends number, HeadWidth extends number> {
  readonly heads: Heads;
  readonly headWidth: HeadWidth;
  /** Whether queries, keys and values have a bias, as in the published weights. */
  readonly attentionBias: boolean;
}

export interface Config<
  Vocabulary extends number,
  Heads extends number,
  HeadWidth extends number,
> extends HeadConfig<Heads, HeadWidth> {
  readonly vocabulary: Vocabulary;
  readonly maxLength: number;
  readonly blocks: number;
  /** Whether the output layer shares the token embedding's weight, as in the published weights. */
  readonly tiedHead: boolean;
}

/** The annotation keeps these sizes literal: in a plain object they would widen to `number`. */
export const SMALL: Config<50257, 12, 64> = {
  vocabulary: 50257,
  maxLength: 1024,
  blocks: 12,
  heads: 12,
  headWidth: 64,
  attentionBias: false,
  tiedHead: false,
};

class CausalAttention<Heads extends number, HeadWidth extends number> extends Module {
  readonly query: Linear<Times<Heads, HeadWidth>, Times<Heads, HeadWidth>>;
  readonly key: typeof this.query;
  readonly value: typeof this.query;
  readonly output: typeof this.query;
  readonly #headSizes: [Heads, HeadWidth];

  constructor({ heads, headWidth, attentionBias }: HeadConfig<Heads, HeadWidth>) {
    super();
    const width = times(heads, headWidth);
    this.query = new Linear(width, width, { bias: attentionBias });
    this.key = new Linear(width, width, { bias: attentionBias });
    this.value = new Linear(width, width, { bias: attentionBias });
    this.output = new Linear(width, width);
    this.#headSizes = [heads, headWidth];
  }

  forward<B extends number, T extends number>(
    x: Tensor<[B, T, Times<Heads, HeadWidth>]>,
  ): Tensor<[B, T, Times<Heads, HeadWidth>]> {
    const query = this.#splitHeads(this.query.forward(x));
    const key = this.#splitHeads(this.key.forward(x));
    const value = this.#splitHeads(this.value.forward(x));
    const attended = scaledDotProductAttention(query, key, value, { isCausal: true });
    return this.output.forward(attended.transpose(1, 2).flatten(2));
  }

  #splitHeads<B extends number, T extends number>(
    x: Tensor<[B, T, Times<Heads, HeadWidth>]>,
  ): Tensor<[B, Heads, T, HeadWidth]> {
    return x.unflatten(2, this.#headSizes).transpose(1, 2);
  }
}

class FeedForward<Width extends number> extends Module {
  readonly expand: Linear<Width, Times<4, Width>>;
  readonly project: Linear<Times<4, Width>, Width>;

  constructor(width: Width) {
    super();
    this.expand = new Linear(width, times(4, width));
    this.project = new Linear(times(4, width), width);
  }

  forward<B extends number, T extends number>(x: Tensor<[B, T, Width]>): Tensor<[B, T, Width]> {
    return this.project.forward(gelu(this.expand.forward(x), { approximate: "tanh" }));
  }
}

class Block<Heads extends number, HeadWidth extends number> extends Module {
  readonly attention: CausalAttention<Heads, HeadWidth>;
  readonly feedForward: FeedForward<Times<Heads, HeadWidth>>;
  readonly attentionNorm: LayerNorm<Times<Heads, HeadWidth>>;
  readonly feedForwardNorm: LayerNorm<Times<Heads, HeadWidth>>;

  constructor(config: HeadConfig<Heads, HeadWidth>) {
    super();
    const width = times(config.heads, config.headWidth);
    this.attention = new CausalAttention(config);
    this.feedForward = new FeedForward(width);
    this.attentionNorm = new LayerNorm(width);
    this.feedForwardNorm = new LayerNorm(width);
  }

  forward<B extends number, T extends number>(
    x: Tensor<[B, T, Times<Heads, HeadWidth>]>,
  ): Tensor<[B, T, Times<Heads, HeadWidth>]> {
    const attended = x.add(this.attention.forward(this.attentionNorm.forward(x)));
    return attended.add(this.feedForward.forward(this.feedForwardNorm.forward(attended)));
  }
}

export class GPT<Vocabulary extends number, Heads extends number, HeadWidth extends number> extends Module {
  readonly tokens: Embedding<Vocabulary, Times<Heads, HeadWidth>>;
  readonly positions: Embedding<number, Times<Heads, HeadWidth>>;
  readonly blocks: Block<Heads, HeadWidth>[];
  readonly norm: LayerNorm<Times<Heads, HeadWidth>>;
  readonly head: Linear<Times<Heads, HeadWidth>, Vocabulary>;
  readonly maxLength: number;

  constructor(config: Config<Vocabulary, Heads, HeadWidth>) {
    super();
    const width = times(config.heads, config.headWidth);
    this.tokens = new Embedding(config.vocabulary, width);
    this.positions = new Embedding(config.maxLength, width);
    this.blocks = Array.from({ length: config.blocks }, () => new Block(config));
    this.norm = new LayerNorm(width);
    this.head = new Linear(width, config.vocabulary, { bias: false });
    if (config.tiedHead) this.head.weight = this.tokens.weight;
    this.maxLength = config.maxLength;
  }

  /** The vector of each token plus that of its position. */
  embed<B extends number, T extends number>(
    ids: Tensor<[B, T], "int64">,
  ): Tensor<[B, T, Times<Heads, HeadWidth>]> {
    const places = arange(ids.size(1), { dtype: "int64" });
    return this.tokens.forward(ids).add(this.positions.forward(places));
  }

  transform<B extends number, T extends number>(
    embedded: Tensor<[B, T, Times<Heads, HeadWidth>]>,
  ): Tensor<[B, T, Times<Heads, HeadWidth>]> {
    return this.norm.forward(this.blocks.reduce((x, block) => block.forward(x), embedded));
  }

  /** For each position, a score for each token that could come next. */
  forward<B extends number, T extends number>(ids: Tensor<[B, T], "int64">): Tensor<[B, T, Vocabulary]> {
    return this.head.forward(this.transform(this.embed(ids)));
  }
}
