// Multi-head causal attention, generic over batch and length. Run it with: npx tsx examples/attention.ts
import { manualSeed, ones, randn, type Tensor } from "shapewise";

manualSeed(0);
const weight = (): Tensor<[768, 768]> => randn([768, 768]).mul(0.02);
const [toQuery, toKey, toValue, toOutput] = [weight(), weight(), weight(), weight()];

function splitHeads<B extends number, T extends number>(x: Tensor<[B, T, 768]>): Tensor<[B, 12, T, 64]> {
  const [b, t] = x.shape;
  return x.reshape([b, t, 12, 64]).transpose(1, 2);
}

export function attention<B extends number, T extends number>(x: Tensor<[B, T, 768]>): Tensor<[B, T, 768]> {
  const t = x.size(1);
  const query = splitHeads(x.matmul(toQuery));
  const key = splitHeads(x.matmul(toKey));
  const value = splitHeads(x.matmul(toValue));

  // Without the `.mT`, this line is a compile error that names both shapes.
  const scores = query.matmul(key.mT).div(Math.sqrt(64));
  const future = ones([t, t], { dtype: "bool" }).triu(1);
  const weights = scores.maskedFill(future, -Infinity).softmax(-1);

  return weights.matmul(value).transpose(1, 2).flatten(2).matmul(toOutput);
}

const attended: Tensor<[2, 5, 768]> = attention(randn([2, 5, 768]));
console.log(attended);
