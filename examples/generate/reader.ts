// A model with its cache, behind one function from new tokens to the logits of the next.
import { type Dim, noGrad, scope, type Tensor, tensor } from "shapewise";
import { buffer, type Linear } from "shapewise/nn";

export type Logits = Tensor<[Dim<"vocabulary">]>;

export interface Reader {
  /** Reads tokens that follow those already read. It is synchronous, and the cache outlives any scope around it. */
  read(ids: readonly number[]): Logits;
  /** Empties the cache. */
  forget(): void;
}

interface Cache<Heads extends number, HeadWidth extends number> {
  length: number;
  layers: Record<"keys" | "values", Tensor<[1, Heads, number, HeadWidth]>>[];
}

interface LanguageModel<Heads extends number, HeadWidth extends number> {
  readonly lm_head: Linear<Dim<"width">, Dim<"vocabulary">>;
  emptyCache(batch: 1): Cache<Heads, HeadWidth>;
  forward(
    ids: Tensor<[1, number], "int64">,
    past: Cache<Heads, HeadWidth>,
  ): { hidden: Tensor<[1, number, Dim<"width">]>; cache: Cache<Heads, HeadWidth> };
}

export function readerOf<Heads extends number, HeadWidth extends number>(
  model: LanguageModel<Heads, HeadWidth>,
): Reader {
  let past: Cache<Heads, HeadWidth> = { length: 0, layers: [] };
  const remember = ({ length, layers }: typeof past): void => {
    for (const layer of past.layers) for (const held of Object.values(layer)) held.dispose();
    past = {
      length,
      layers: layers.map(({ keys, values }) => ({ keys: buffer(keys), values: buffer(values) })),
    };
  };
  remember(model.emptyCache(1));
  const step = (ids: readonly number[]): Logits => {
    const { hidden, cache } = model.forward(tensor(ids, { dtype: "int64" }).unsqueeze(0), past);
    remember(cache);
    return model.lm_head.forward(hidden.slice(0, -1));
  };
  return {
    // A scope spares the garbage collector, but around a prompt it would hold the temporaries of every block.
    read: (ids) => noGrad(() => (ids.length === 1 ? scope(() => step(ids)) : step(ids))),
    forget: () => remember(model.emptyCache(1)),
  };
}
