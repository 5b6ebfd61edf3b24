import { dims, rand, randint } from "shapewise";
import { Bert } from "../../../examples/models/bert.js";
import { defineCase } from "../case.js";

export default defineCase(
  () => new Bert({ ...dims({ vocabulary: 9, context: 11, width: 24, heads: 4, inner: 10 }), depth: 2 }),
  (model) => {
    const ids = randint(9, [3, 7]);
    const output = model.forward(ids, randint(2, [3, 7]));
    return { output, loss: model.loss(output, ids.maskedFill(rand([3, 7]).lt(0.6), -100), randint(2, [3])) };
  },
);
