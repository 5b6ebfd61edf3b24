import { dims, randn } from "shapewise";
import { MixtureOfExperts } from "../../../examples/models/experts.js";
import { defineCase } from "../case.js";

const config = dims({ width: 6, inner: 10, experts: 5, active: 2, capacity: 8 });

export default defineCase(
  () => new MixtureOfExperts(config),
  (model) => {
    const { output, imbalance } = model.forward(randn([3, 7, config.width]));
    return { output, loss: output.square().mean().add(imbalance) };
  },
);
