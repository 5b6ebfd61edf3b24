// The translation model of "Attention is all you need" (Vaswani et al., 2017). `Source` and `Target` are its two lengths.
import { arange, crossEntropy, type Dim, type Dims, exactDiv, stack, type Tensor } from "shapewise";
import { Embedding, ModuleWith, TransformerDecoderLayer, TransformerEncoderLayer } from "shapewise/nn";

export type TranslatorConfig = Dims<"vocabulary" | "width" | "heads" | "inner"> & {
  depth: number;
  dropout: number;
};
type Ids<B extends number, T extends number> = Tensor<[B, T], "int64">;

const PADDING = 0;

function sinusoids<T extends number, Width extends number>(length: T, width: Width): Tensor<[T, Width]> {
  const decay = (-2 * Math.log(10_000)) / width;
  const angles = arange(length).outer(arange(exactDiv(width, 2)).mul(decay).exp());
  return stack([angles.sin(), angles.cos()], 2).flatten(1);
}

export class Translator extends ModuleWith<TranslatorConfig> {
  options = { dimFeedforward: this.inner, dropout: this.dropout };
  tokens = new Embedding(this.vocabulary, this.width);
  encoder = Array.from(
    { length: this.depth },
    () => new TransformerEncoderLayer(this.width, this.heads, this.options),
  );
  decoder = Array.from(
    { length: this.depth },
    () => new TransformerDecoderLayer(this.width, this.heads, this.options),
  );

  embed<B extends number, T extends number>(ids: Ids<B, T>): Tensor<[B, T, Dim<"width">]> {
    const places = sinusoids(ids.size(1), this.width);
    return this.tokens.forward(ids).mul(Math.sqrt(this.width)).add(places);
  }

  forward<B extends number, Source extends number, Target extends number>(
    source: Ids<B, Source>,
    target: Ids<B, Target>,
  ): Tensor<[B, Target, Dim<"vocabulary">]> {
    const isPadding = source.eq(PADDING);
    let memory = this.embed(source);
    for (const layer of this.encoder) memory = layer.forward(memory, { srcKeyPaddingMask: isPadding });
    let x = this.embed(target);
    for (const layer of this.decoder)
      x = layer.forward(x, memory, { tgtIsCausal: true, memoryKeyPaddingMask: isPadding });
    return x.matmul(this.tokens.weight.T);
  }

  /** Each token of the target is predicted from those before it. */
  loss<B extends number, Source extends number, Target extends number>(
    source: Ids<B, Source>,
    target: Ids<B, Target>,
  ): Tensor<[]> {
    const logits = this.forward(source, target.slice(":", ":-1"));
    return crossEntropy(logits.flatten(0, 1), target.slice(":", "1:").flatten(), {
      ignoreIndex: PADDING,
      labelSmoothing: 0.1,
    });
  }
}
