import { dims, randn } from "shapewise";
import { SwinStage } from "../../../examples/models/swin.js";
import { defineCase } from "../case.js";

const config = dims({ window: 3, width: 35, heads: 5 });

export default defineCase(
  () => new SwinStage({ ...config, depth: 2 }),
  (model) => {
    const merged = model.forward(randn([2, 6, 12, config.width]));
    return { output: merged.mean(3), loss: merged.square().mean() };
  },
);
