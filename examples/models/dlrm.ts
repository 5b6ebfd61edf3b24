// The deep learning recommendation model (Naumov et al., 2019).
import { arange, cat, type Dim, type Dims, plus, type Tensor, times, type Times } from "shapewise";
import { EmbeddingBag, Linear, Module, ReLU, Sequential } from "shapewise/nn";

/** An example has `measures` numbers, and a bag of ids below `categories` for each of its `fields`. */
export type DlrmConfig = Dims<"measures" | "fields" | "categories" | "width" | "inner">;

export class Dlrm extends Module {
  readonly tables: EmbeddingBag<Times<Dim<"fields">, Dim<"categories">>, Dim<"width">>;
  readonly bottom;
  readonly top;

  constructor(readonly config: DlrmConfig) {
    super();
    const { measures, fields, categories, width, inner } = config;
    this.tables = new EmbeddingBag(times(fields, categories), width, { mode: "sum" });
    this.bottom = new Sequential(
      new Linear(measures, inner),
      new ReLU(),
      new Linear(inner, width),
      new ReLU(),
    );
    this.top = new Sequential(
      new Linear(plus(width, times(plus(fields, 1), plus(fields, 1))), inner),
      new ReLU(),
      new Linear(inner, 1),
    );
  }

  /** The probability of a click. */
  forward<B extends number, Bag extends number>(
    measures: Tensor<[B, Dim<"measures">]>,
    ids: Tensor<[B, Dim<"fields">, Bag], "int64">,
  ): Tensor<[B]> {
    const { fields, categories } = this.config;
    // The fields' tables lie end to end.
    const rows = ids.add(arange(fields, { dtype: "int64" }).mul(categories).unsqueeze(1));
    const sparse = this.tables.forward(rows.flatten(0, 1)).unflatten(0, [-1, fields]);
    const dense: Tensor<[B, Dim<"width">]> = this.bottom.forward(measures);
    const vectors = cat([dense.unsqueeze(1), sparse], 1);
    const pairs = vectors.bmm(vectors.mT).tril(-1);
    return this.top
      .forward(cat([dense, pairs.flatten(1)], 1))
      .squeeze(1)
      .sigmoid();
  }
}
