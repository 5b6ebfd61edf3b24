import { dims, randint, randn } from "shapewise";
import { ResNet } from "../../../examples/models/resnet.js";
import { defineCase } from "../case.js";

export default defineCase(
  () => new ResNet({ ...dims({ width: 2, classes: 7 }), depths: [1, 2, 2, 2] }),
  (model) => {
    const images = randn([5, 3, 45, 70]);
    return { output: model.forward(images), loss: model.loss(images, randint(7, [5])) };
  },
);
