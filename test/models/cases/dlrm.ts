import { dims, rand, randint, randn } from "shapewise";
import { Dlrm } from "../../../examples/models/dlrm.js";
import { defineCase } from "../case.js";

const config = dims({ measures: 9, fields: 4, categories: 11, width: 6, inner: 10 });

export default defineCase(
  () => new Dlrm(config),
  (model) => {
    const [measures, ids] = [randn([7, config.measures]), randint(11, [7, config.fields, 3])];
    return { output: model.forward(measures, ids), loss: model.loss(measures, ids, rand([7]).round()) };
  },
);
