import { dims, randint } from "shapewise";
import { ReaderWriter } from "../../../examples/models/lstm-attention.js";
import { defineCase } from "../case.js";

export default defineCase(
  () => new ReaderWriter(dims({ vocabulary: 9, width: 11, hidden: 6 })),
  (model) => {
    const [source, target] = [randint(9, [3, 7]), randint(9, [3, 5])];
    return { output: model.forward(source, target), loss: model.loss(source, target) };
  },
);
