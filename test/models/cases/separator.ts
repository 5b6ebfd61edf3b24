import { dims, l1Loss, randn } from "shapewise";
import { Separator } from "../../../examples/models/separator.js";
import { defineCase } from "../case.js";

export default defineCase(
  () => new Separator(dims({ channels: 2, width: 5, sources: 4 }), 2),
  (model) => {
    const output = model.forward(randn([3, 2, 21]));
    return { output, loss: l1Loss(output, randn([3, 4, 2, 21])) };
  },
);
