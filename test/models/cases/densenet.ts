import { crossEntropy, dims, randint, randn } from "shapewise";
import { DenseNet } from "../../../examples/models/densenet.js";
import { defineCase } from "../case.js";

export default defineCase(
  () => new DenseNet(dims({ growth: 5, depth: 2, classes: 7 })),
  (model) => {
    const output = model.forward(randn([4, 3, 9, 14]));
    return { output, loss: crossEntropy(output, randint(7, [4])) };
  },
);
