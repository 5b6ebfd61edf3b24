import { dims, randint } from "shapewise";
import { Llama } from "../../../examples/models/llama.js";
import { defineCase } from "../case.js";

const sizes = dims({ vocabulary: 13, width: 14, inner: 10, heads: 12, keyHeads: 3, headWidth: 16 });
const stretch = { factor: 8, low: 1, high: 4, context: 32 };
const biases = { hasQueryBias: true, hasOutputBias: false, hasMlpBias: false };

export default defineCase(
  () => new Llama({ ...sizes, depth: 2, eps: 1e-6, theta: 100, stretch, ...biases, isTied: false }),
  (model) => {
    const ids = randint(13, [5, 11]);
    const { cache } = model.forward(ids.slice(":", ":4"), model.emptyCache(5));
    return { output: model.forward(ids.slice(":", "4:"), cache).hidden, loss: model.loss(ids) };
  },
);
