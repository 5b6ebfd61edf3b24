// The deep learning recommendation model (Naumov et al., 2019).
import { arange, binaryCrossEntropy, cat, type Dim, type Dims, plus, type Tensor, times } from "shapewise";
import { EmbeddingBag, Linear, ModuleWith, ReLU, Sequential } from "shapewise/nn";

/** An example has `measures` numbers, and a bag of ids below `categories` for each of its `fields`. */
export type DlrmConfig = Dims<"measures" | "fields" | "categories" | "width" | "inner">;

export class Dlrm extends ModuleWith<DlrmConfig> {
  tables = new EmbeddingBag(times(this.fields, this.categories), this.width, { mode: "sum" });
  bottom = new Sequential(
    new Linear(this.measures, this.inner),
    new ReLU(),
    new Linear(this.inner, this.width),
    new ReLU(),
  );
  top = new Sequential(
    new Linear(plus(this.width, times(plus(this.fields, 1), plus(this.fields, 1))), this.inner),
    new ReLU(),
    new Linear(this.inner, 1),
  );

  /** The probability of a click. */
  forward<B extends number, Bag extends number>(
    measures: Tensor<[B, Dim<"measures">]>,
    ids: Tensor<[B, Dim<"fields">, Bag], "int64">,
  ): Tensor<[B]> {
    // The fields' tables lie end to end.
    const bags = ids
      .add(arange(this.fields, { dtype: "int64" }).mul(this.categories).unsqueeze(1))
      .flatten(0, 1);
    const dense: Tensor<[B, Dim<"width">]> = this.bottom.forward(measures);
    const vectors = cat([dense.unsqueeze(1), this.tables.forward(bags).unflatten(0, [-1, this.fields])], 1);
    const features = cat([dense, vectors.bmm(vectors.mT).tril(-1).flatten(1)], 1);
    return this.top.forward(features).squeeze(1).sigmoid();
  }

  loss<B extends number, Bag extends number>(
    measures: Tensor<[B, Dim<"measures">]>,
    ids: Tensor<[B, Dim<"fields">, Bag], "int64">,
    clicks: Tensor<[B]>,
  ): Tensor<[]> {
    return binaryCrossEntropy(this.forward(measures, ids), clicks);
  }
}
