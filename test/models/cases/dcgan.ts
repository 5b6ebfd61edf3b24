import { dims, randn } from "shapewise";
import { Dcgan } from "../../../examples/models/dcgan.js";
import { defineCase } from "../case.js";

export default defineCase(
  () => new Dcgan(dims({ latent: 7, width: 2 })),
  (model) => {
    const noise = randn([4, model.latent, 1, 2]);
    const { discriminator, generator } = model.losses(noise, randn([4, 3, 64, 80]));
    return {
      output: model.generator.forward(noise).slice(":", ":", "::21", "::26"),
      loss: discriminator.add(generator),
    };
  },
);
