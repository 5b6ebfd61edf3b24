// Continues "Hello, I am" with a GPT, and shows the shape at each stage. Run it with:
//
//   npx tsx examples/gpt/generate.ts                     untrained: nonsense, but exactly PyTorch's nonsense
//   npx tsx examples/gpt/generate.ts model.safetensors   with GPT-2's published weights
import { decode, encode } from "gpt-tokenizer/encoding/gpt2";
import { type AnyTensor, cat, manualSeed, noGrad, type Tensor, tensor } from "shapewise";
import { GPT, SMALL } from "./model.js";
import { loadGPT2 } from "./pretrained.js";

const PROMPT = "Hello, I am";
const NEW_TOKENS = 6;

function show<Value extends AnyTensor>(stage: string, value: Value): Value {
  console.log(`${stage.padEnd(16)} [${value.shape.join(", ")}] ${value.dtype}`);
  return value;
}

/** Appends the likeliest next token, `count` times. */
function generate<Heads extends number, B extends number>(
  model: GPT<50257, Heads, 64>,
  prompt: Tensor<[B, number], "int64">,
  count: number,
): Tensor<[B, number], "int64"> {
  let ids = prompt;
  for (let step = 0; step < count; step++) {
    const logits = model.forward(ids.slice(":", `${-model.maxLength}:`));
    const next: Tensor<[B, 1], "int64"> = logits.select(1, -1).argmax(-1, { keepdim: true });
    ids = cat([ids, next], 1);
  }
  return ids;
}

function demonstrate<Heads extends number>(model: GPT<50257, Heads, 64>): void {
  const tokens = encode(PROMPT);
  console.log(`"${PROMPT}" is the tokens ${tokens.join(", ")}`);

  const ids = show("as a tensor", tensor(tokens, { dtype: "int64" }));
  const batch = show("as a batch", ids.unsqueeze(0));
  const embedded = show("embedded", model.embed(batch));
  const hidden = show("after the blocks", model.transform(embedded));
  const logits: Tensor<[1, number, 50257]> = show("logits", model.head.forward(hidden));
  const last: Tensor<[50257]> = show("the last logits", logits.slice(0, -1));
  const first = last.slice(":3").toArray();
  console.log(`They begin ${first.map((logit) => logit.toFixed(5)).join(", ")}`);

  const continued = generate(model, batch, NEW_TOKENS).squeeze(0).toArray();
  console.log(`New tokens: ${continued.slice(tokens.length).join(", ")}`);
  console.log(decode(continued));
}

const path = process.argv.at(2);
if (path === undefined) {
  manualSeed(123);
  noGrad(() => demonstrate(new GPT(SMALL)));
} else {
  const model = await loadGPT2(path, 50257, 64);
  noGrad(() => demonstrate(model));
}
console.log(`Peak memory: ${Math.round((process.resourceUsage().maxRSS * 1024) / 1e6)} MB`);
