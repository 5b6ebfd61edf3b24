import { dims, randn } from "shapewise";
import { Separator } from "../../../examples/models/separator.js";
import { defineCase } from "../case.js";

export default defineCase(
  () => new Separator({ ...dims({ channels: 2, width: 5, sources: 4 }), depth: 2 }),
  (model) => {
    const mix = randn([3, model.channels, 21]);
    return {
      output: model.forward(mix),
      loss: model.loss(mix, randn([3, model.sources, model.channels, 21])),
    };
  },
);
