import { dims, randint, randn } from "shapewise";
import { MobileNetV2 } from "../../../examples/models/mobilenet.js";
import { defineCase } from "../case.js";

export default defineCase(
  () => new MobileNetV2(dims({ unit: 1, classes: 7 })),
  (model) => {
    const images = randn([5, 3, 35, 66]);
    return { output: model.forward(images), loss: model.loss(images, randint(7, [5])) };
  },
);
