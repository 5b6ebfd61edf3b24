// Find the bug
import { manualSeed, randn } from "shapewise";

manualSeed(0);

// Attention for one head. One line is wrong, and the compiler has found it.
const tokens = randn([12, 32]);
const query = tokens.matmul(randn([32, 16]).div(6));
const key = tokens.matmul(randn([32, 16]).div(6));
const value = tokens.matmul(randn([32, 16]).div(6));

// Run gives the same message. To mend it, transpose the keys with `.mT`.
const scores = query.matmul(key);
const weights = scores.div(4).softmax(-1);
const attended = weights.matmul(value);

console.log("weights", weights);
console.log("attended", attended);
