// A bidirectional LSTM that reads a sentence, and one that attends to it while it writes another (Bahdanau et al., 2014).
import {
  cat,
  crossEntropy,
  type Dim,
  type Dims,
  plus,
  type Plus,
  type Tensor,
  times,
  type Times,
  zerosLike,
} from "shapewise";
import { Embedding, Linear, LSTM, LSTMCell, Module } from "shapewise/nn";

export type ReaderConfig = Dims<"vocabulary" | "width" | "hidden">;
type Width = Dim<"width">;
type Hidden = Dim<"hidden">;
type Ids<B extends number, T extends number> = Tensor<[B, T], "int64">;
type BothWays = Times<2, Hidden>;

class AdditiveAttention extends Module {
  readonly query: Linear<Hidden, Hidden>;
  readonly key: Linear<BothWays, Hidden>;
  readonly score: Linear<Hidden, 1>;

  constructor({ hidden }: ReaderConfig) {
    super();
    this.query = new Linear(hidden, hidden);
    this.key = new Linear(times(2, hidden), hidden, { bias: false });
    this.score = new Linear(hidden, 1, { bias: false });
  }

  forward<B extends number, T extends number>(
    state: Tensor<[B, Hidden]>,
    memory: Tensor<[B, T, BothWays]>,
  ): Tensor<[B, BothWays]> {
    const matches = this.key.forward(memory).add(this.query.forward(state).unsqueeze(1)).tanh();
    return this.score.forward(matches).softmax(1).mul(memory).sum(1);
  }
}

export class ReaderWriter extends Module {
  readonly tokens: Embedding<Dim<"vocabulary">, Width>;
  readonly reader: LSTM<Width, Hidden, { bidirectional: true }>;
  readonly bridge: Linear<BothWays, Hidden>;
  readonly attention: AdditiveAttention;
  readonly writer: LSTMCell<Plus<Width, BothWays>, Hidden>;
  readonly head: Linear<Times<3, Hidden>, Dim<"vocabulary">>;

  constructor(config: ReaderConfig) {
    super();
    const { vocabulary, width, hidden } = config;
    this.tokens = new Embedding(vocabulary, width);
    this.reader = new LSTM(width, hidden, { bidirectional: true });
    this.bridge = new Linear(times(2, hidden), hidden);
    this.attention = new AdditiveAttention(config);
    this.writer = new LSTMCell(plus(width, times(2, hidden)), hidden);
    this.head = new Linear(times(3, hidden), vocabulary);
  }

  forward<B extends number, Source extends number, Target extends number>(
    source: Ids<B, Source>,
    target: Ids<B, Target>,
  ): Tensor<[B, Target, Dim<"vocabulary">]> {
    const read = this.reader.forward(this.tokens.forward(source));
    const start = this.bridge.forward(read.hidden.transpose(0, 1).flatten(1)).tanh();
    let state = { hidden: start, cell: zerosLike(start) };
    return this.tokens.forward(target).mapAlong(1, (token) => {
      const context = this.attention.forward(state.hidden, read.output);
      state = this.writer.forward(cat([token, context], 1), state);
      return this.head.forward(cat([state.hidden, context], 1));
    });
  }

  loss<B extends number, Source extends number, Target extends number>(
    source: Ids<B, Source>,
    target: Ids<B, Target>,
  ): Tensor<[]> {
    const logits = this.forward(source, target.slice(":", ":-1"));
    return crossEntropy(logits.flatten(0, 1), target.slice(":", "1:").flatten());
  }
}
