import { crossEntropy, dims, randint, randn } from "shapewise";
import { MobileNetV2 } from "../../../examples/models/mobilenet.js";
import { defineCase } from "../case.js";

export default defineCase(
  () => new MobileNetV2(dims({ unit: 1, classes: 7 })),
  (model) => {
    const output = model.forward(randn([5, 3, 35, 66]));
    return { output, loss: crossEntropy(output, randint(7, [5])) };
  },
);
