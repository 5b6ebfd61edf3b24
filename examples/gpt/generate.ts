// Continues "Hello, I am" with an untrained GPT-2, and shows the shape at each stage. The text is nonsense, but
// exactly PyTorch's nonsense. `npm run generate` runs trained weights.
//
//   npx tsx examples/gpt/generate.ts
import { decode, encode } from "gpt-tokenizer/encoding/gpt2";
import { type AnyTensor, dims, manualSeed, noGrad, type Tensor, tensor } from "shapewise";
import { type Cache, GPT2 } from "../models/gpt2.js";

const PROMPT = "Hello, I am";
const NEW_TOKENS = 6;

function show<Value extends AnyTensor>(stage: string, value: Value): Value {
  console.log(`${stage.padEnd(16)} [${value.shape.join(", ")}] ${value.dtype}`);
  return value;
}

/** The likeliest next token, `count` times. With the cache, each step reads only what is new. */
function continueGreedily(model: GPT2, prompt: Tensor<[1, number], "int64">, count: number): number[] {
  let ids = prompt;
  let past: Cache<1, number> = model.emptyCache(1);
  return Array.from({ length: count }, () => {
    const { hidden, cache } = model.forward(ids, past);
    past = cache;
    ids = model.lm_head.forward(hidden.slice(":", "-1:")).argmax(-1);
    return ids.item();
  });
}

function demonstrate(model: GPT2): void {
  const tokens = encode(PROMPT);
  console.log(`"${PROMPT}" is the tokens ${tokens.join(", ")}`);

  const ids = show("as a tensor", tensor(tokens, { dtype: "int64" }));
  const batch = show("as a batch", ids.unsqueeze(0));
  show("embedded", model.transformer.wte.forward(batch));
  const hidden = show("after the blocks", model.forward(batch, model.emptyCache(1)).hidden);
  const logits = show("logits", model.lm_head.forward(hidden));
  const first = show("the last logits", logits.slice(0, -1)).slice(":3").toArray();
  console.log(`They begin ${first.map((logit) => logit.toFixed(5)).join(", ")}`);

  const added = continueGreedily(model, batch, NEW_TOKENS);
  console.log(`New tokens: ${added.join(", ")}`);
  console.log(decode([...tokens, ...added]));
}

manualSeed(123);
const sizes = dims({ vocabulary: 50257, positions: 1024, width: 768, inner: 3072, heads: 12 });
noGrad(() => demonstrate(new GPT2({ ...sizes, depth: 12, eps: 1e-5, hasBias: false, isTied: false })));
console.log(`Peak memory: ${Math.round((process.resourceUsage().maxRSS * 1024) / 1e6)} MB`);
