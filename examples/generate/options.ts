import { parseArgs } from "node:util";
import type { ModelOptions } from "./load.js";
import type { Sampling } from "./sample.js";

export const USAGE = `Usage: npm run generate -- --model FOLDER (--prompt TEXT | --ids 1,2,3) [options]

  --model FOLDER            A Llama, Qwen2 or GPT-2 model, as Hugging Face transformers saves it
  --prompt TEXT             Prints the text, and then its continuation as it comes
  --ids 1,2,3               Takes the likeliest tokens, and prints all the ids
  --tokens N                The most tokens to add
  --temperature T           Samples, with the logits divided by T. 0 takes the likeliest token
  --top-k K                 Samples among the K likeliest tokens. 0 keeps all
  --top-p P                 Samples among the fewest tokens whose probabilities reach P
  --repetition-penalty R    Above 1, makes the tokens that have appeared less likely
  --seed N                  Makes sampling repeatable
  --encoding NAME           Converts the weights to int8, bfloat16, float16 or float32
  --gpu                     Runs the model through WebGPU
  --ignore NAME,NAME        Runs without these settings of the folder

Where an option is left out, the folder's generation_config.json decides.
`;

export interface Options {
  readonly folder: string;
  readonly prompt: string | number[];
  readonly newTokens: number | undefined;
  /** Only what overrides the folder's settings. */
  readonly sampling: Partial<Sampling>;
  readonly seed: number | undefined;
  readonly encoding: ModelOptions["encoding"];
  readonly usesGpu: boolean;
  readonly ignored: string[];
}

const ENCODINGS = ["int8", "bfloat16", "float16", "float32"] as const;

const WHOLE = {
  wanted: "a whole number, 0 or more",
  fits: (value: number) => Number.isSafeInteger(value) && value >= 0,
};
const RANGES = {
  ids: { ...WHOLE, wanted: "whole numbers, joined by commas" },
  tokens: WHOLE,
  seed: WHOLE,
  "top-k": WHOLE,
  "top-p": { wanted: "a number from 0 to 1", fits: (value: number) => value >= 0 && value <= 1 },
  temperature: { wanted: "a number, 0 or more", fits: (value: number) => value >= 0 && value < Infinity },
  "repetition-penalty": {
    wanted: "a number above 0",
    fits: (value: number) => value > 0 && value < Infinity,
  },
};

function parseNumber(name: keyof typeof RANGES, text: string): number {
  const { wanted, fits } = RANGES[name];
  if (text.trim() !== "" && fits(Number(text))) return Number(text);
  throw new Error(`--${name} takes ${wanted}; got ${JSON.stringify(text)}`);
}

/** Gives `undefined` for --help. */
export function parseOptions(args: string[]): Options | undefined {
  const text = { type: "string" } as const;
  const { values } = parseArgs({
    args,
    options: {
      model: text,
      prompt: text,
      ids: text,
      tokens: text,
      temperature: text,
      "top-k": text,
      "top-p": text,
      "repetition-penalty": text,
      seed: text,
      encoding: text,
      ignore: { ...text, multiple: true },
      gpu: { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return undefined;
  const number = (name: keyof typeof RANGES): number | undefined =>
    values[name] === undefined ? undefined : parseNumber(name, values[name]);

  const ids = values.ids?.split(",").map((id) => parseNumber("ids", id));
  const prompt = ids ?? values.prompt;
  if (values.model === undefined) throw new Error(`--model is needed\n\n${USAGE}`);
  if (prompt === undefined || (ids && values.prompt !== undefined))
    throw new Error("give one of --prompt and --ids");
  const encoding = ENCODINGS.find((name) => name === values.encoding);
  if (encoding !== values.encoding) {
    throw new Error(`--encoding takes ${ENCODINGS.join(", ")}; got ${JSON.stringify(values.encoding)}`);
  }

  const random = { temperature: number("temperature"), topK: number("top-k"), topP: number("top-p") };
  const asksToSample = Object.values(random).some((value) => value !== undefined);
  const isRandom = asksToSample || (ids ? false : undefined);
  const overrides = Object.entries({ ...random, isRandom, repetitionPenalty: number("repetition-penalty") });
  return {
    folder: values.model,
    prompt,
    newTokens: number("tokens"),
    sampling: Object.fromEntries(overrides.filter(([, value]) => value !== undefined)),
    seed: number("seed"),
    encoding,
    usesGpu: values.gpu === true,
    ignored: values.ignore?.flatMap((names) => names.split(",")) ?? [],
  };
}
