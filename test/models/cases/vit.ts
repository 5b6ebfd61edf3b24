import { crossEntropy, dims, randint, randn } from "shapewise";
import { Vit } from "../../../examples/models/vit.js";
import { defineCase } from "../case.js";

export default defineCase(
  () => new Vit(dims({ patch: 4, width: 14, heads: 2, inner: 10, classes: 9 }), 2, 8, 24),
  (model) => {
    const output = model.forward(randn([5, 3, 8, 24]));
    return { output, loss: crossEntropy(output, randint(9, [5])) };
  },
);
