import { dims, randint, randn } from "shapewise";
import { UNet } from "../../../examples/models/unet.js";
import { defineCase } from "../case.js";

export default defineCase(
  () => new UNet({ ...dims({ channels: 5, width: 4, classes: 3 }), depth: 2 }),
  (model) => {
    const images = randn([2, model.channels, 6, 9]);
    return { output: model.forward(images), loss: model.loss(images, randint(3, [2, 6, 9])) };
  },
);
