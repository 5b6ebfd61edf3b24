// A bidirectional LSTM that reads a sentence, and one that attends to it while it writes another (Bahdanau et al., 2014).
import {
  cat,
  crossEntropy,
  type Dim,
  type Dims,
  plus,
  type Tensor,
  times,
  type Times,
  zerosLike,
} from "shapewise";
import { Embedding, Linear, LSTM, LSTMCell, ModuleWith } from "shapewise/nn";

export type ReaderConfig = Dims<"vocabulary" | "width" | "hidden">;
type Hidden = Dim<"hidden">;
type Ids<B extends number, T extends number> = Tensor<[B, T], "int64">;

class AdditiveAttention extends ModuleWith<ReaderConfig> {
  query = new Linear(this.hidden, this.hidden);
  key = new Linear(times(2, this.hidden), this.hidden, { bias: false });
  score = new Linear(this.hidden, 1, { bias: false });

  forward<B extends number, T extends number>(
    state: Tensor<[B, Hidden]>,
    memory: Tensor<[B, T, Times<2, Hidden>]>,
  ): Tensor<[B, Times<2, Hidden>]> {
    const matches = this.key.forward(memory).add(this.query.forward(state).unsqueeze(1)).tanh();
    return this.score.forward(matches).softmax(1).mul(memory).sum(1);
  }
}

export class ReaderWriter extends ModuleWith<ReaderConfig> {
  tokens = new Embedding(this.vocabulary, this.width);
  reader = new LSTM(this.width, this.hidden, { bidirectional: true });
  bridge = new Linear(times(2, this.hidden), this.hidden);
  attention = new AdditiveAttention(this.config);
  writer = new LSTMCell(plus(this.width, times(2, this.hidden)), this.hidden);
  head = new Linear(times(3, this.hidden), this.vocabulary);

  forward<B extends number, Source extends number, Target extends number>(
    source: Ids<B, Source>,
    target: Ids<B, Target>,
  ): Tensor<[B, Target, Dim<"vocabulary">]> {
    const read = this.reader.forward(this.tokens.forward(source));
    const start: Tensor<[B, Hidden]> = this.bridge.forward(read.hidden.transpose(0, 1).flatten(1)).tanh();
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
