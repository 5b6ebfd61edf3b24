import { dims, randint } from "shapewise";
import { Translator } from "../../../examples/models/encoder-decoder.js";
import { defineCase } from "../case.js";

export default defineCase(
  () => new Translator({ ...dims({ vocabulary: 9, width: 16, heads: 2, inner: 10 }), depth: 2, dropout: 0 }),
  (model) => {
    const [source, target] = [randint(9, [3, 7]), randint(9, [3, 5])];
    return { output: model.forward(source, target), loss: model.loss(source, target) };
  },
);
