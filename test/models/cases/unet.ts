import { crossEntropy, dims, randint, randn } from "shapewise";
import { UNet } from "../../../examples/models/unet.js";
import { defineCase } from "../case.js";

export default defineCase(
  () => new UNet(dims({ channels: 5, width: 4, classes: 3 }), 2),
  (model) => {
    const output = model.forward(randn([2, 5, 6, 9]));
    return { output, loss: crossEntropy(output, randint(3, [2, 6, 9])) };
  },
);
