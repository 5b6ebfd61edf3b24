// Shapes in the types
import { arange, manualSeed, randn, tensor } from "shapewise";

manualSeed(0);

// Each blue label is a shape that the compiler worked out, without running anything.
const x = randn([2, 4, 10]);
const hidden = x.matmul(randn([10, 20]));
const rows = hidden.permute([2, 0, 1]).reshape([20, -1]);
const strongest = rows.argmax(0);

// Change a size above, or the 3 below, and watch the labels and errors follow.
const table = arange(12).reshape([3, 4]);
const shifted = table.sub(tensor([[0], [6], [12]]));

console.log("shifted", shifted);
console.log("rows, transposed", rows.T);
console.log("strongest", strongest);
