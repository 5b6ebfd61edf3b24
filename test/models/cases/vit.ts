import { dims, randint, randn } from "shapewise";
import { Vit } from "../../../examples/models/vit.js";
import { defineCase } from "../case.js";

export default defineCase(
  () => new Vit({ ...dims({ patch: 4, grid: 11, width: 14, heads: 7, inner: 10, classes: 9 }), depth: 2 }),
  (model) => {
    const images = randn([5, 3, 8, 24]);
    return { output: model.forward(images), loss: model.loss(images, randint(9, [5])) };
  },
);
