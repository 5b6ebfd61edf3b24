import { dims, randint, randn } from "shapewise";
import { DenseNet } from "../../../examples/models/densenet.js";
import { defineCase } from "../case.js";

export default defineCase(
  () => new DenseNet(dims({ growth: 5, depth: 2, classes: 7 })),
  (model) => {
    const images = randn([4, 3, 9, 14]);
    return { output: model.forward(images), loss: model.loss(images, randint(7, [4])) };
  },
);
