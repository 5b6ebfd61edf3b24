// Attention with a cache
import { cat, manualSeed, ones, randn, type Tensor, zeros } from "shapewise";

manualSeed(0);
const toKey = randn([16, 16]).div(4);

// T new tokens attend to themselves and to the Past ones, whose keys are kept.
function step<Past extends number, T extends number>(x: Tensor<[T, 16]>, cache: Tensor<[Past, 16]>) {
  const keys = cat([cache, x.matmul(toKey)]);
  // A mask of [T, T] forgets the cache, and does not compile.
  const future = ones([x.size(0), keys.size(0)], { dtype: "bool" }).triu(cache.size(0) + 1);
  const weights = x.matmul(keys.mT).div(4).maskedFill(future, -Infinity).softmax(-1);
  return { weights, keys };
}

const prompt = step(randn([5, 16]), zeros([0, 16]));
const next = step(randn([2, 16]), prompt.keys);

console.log("The prompt's weights", prompt.weights);
console.log("The weights of two more tokens", next.weights);
