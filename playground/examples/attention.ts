// Attention, for any length
import { manualSeed, ones, randn, rearrange, type Tensor } from "shapewise";

manualSeed(0);
const toQuery = randn([32, 32]).div(6);
const toKey = randn([32, 32]).div(6);

// T is a type parameter, so this is checked once, for every length.
function attention<T extends number>(x: Tensor<[T, 32]>) {
  const [t] = x.shape;
  const query = rearrange(x.matmul(toQuery), "t (h d) -> h t d", { h: 4 });
  const key = rearrange(x.matmul(toKey), "t (h d) -> h t d", { h: 4 });
  const scores = query.matmul(key.mT).div(Math.sqrt(8));
  const future = ones([t, t], { dtype: "bool" }).triu(1);
  return scores.maskedFill(future, -Infinity).softmax(-1);
}

const weights = attention(randn([8, 32]));
const favourite = weights.mean(0).argmax(-1);

console.log("The weights of each head", weights);
console.log("The token that each token attends to most", favourite);
