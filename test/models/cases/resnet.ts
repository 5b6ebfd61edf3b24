import { crossEntropy, dims, randint, randn } from "shapewise";
import { ResNet } from "../../../examples/models/resnet.js";
import { defineCase } from "../case.js";

export default defineCase(
  () => new ResNet(dims({ width: 2, classes: 7 }), [1, 2, 2, 2]),
  (model) => {
    const output = model.forward(randn([5, 3, 45, 70]));
    return { output, loss: crossEntropy(output, randint(7, [5])) };
  },
);
