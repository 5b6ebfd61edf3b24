import { dims, randint } from "shapewise";
import { GPT2 } from "../../../examples/models/gpt2.js";
import { defineCase } from "../case.js";

const sizes = dims({ vocabulary: 13, positions: 11, width: 24, inner: 10, heads: 4 });

export default defineCase(
  () => new GPT2({ ...sizes, depth: 2, eps: 1e-5, hasBias: true, isTied: true }),
  (model) => {
    const ids = randint(13, [5, 9]);
    const { cache } = model.forward(ids.slice(":", ":2"), model.emptyCache(5));
    return { output: model.forward(ids.slice(":", "2:"), cache).hidden, loss: model.loss(ids) };
  },
);
