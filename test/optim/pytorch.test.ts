// Eight steps of each optimizer against PyTorch's: see fixtures/generate.py.
import { readFileSync } from "node:fs";
import { manualSeed, rand, scope } from "shapewise";
import { Adagrad, Adam, AdamW, clipGradNorm_, RMSprop, SGD } from "shapewise/optim";
import { assertClose } from "shapewise/testing";
import { expect, test } from "vitest";

const OPTIMIZERS = { SGD, Adam, AdamW, RMSprop, Adagrad };
const runs = readFileSync(new URL("fixtures/steps.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(runs)(
  "$name $options in $dtype, clipped to $clip",
  ({ name, options, dtype, clip, ...expected }) => {
    manualSeed(0);
    const [first, second] = [[2, 3], [5]].map((shape) => rand(shape, { dtype }).requiresGrad_());
    const optimizer = new OPTIMIZERS[name]([{ params: [first] }, { params: [second], lr: 0.02 }], options);
    const norms: number[] = [];
    for (let step = 0; step < 8; step++) {
      // The optimizer's state is made inside this scope, and must outlive it.
      scope(() => {
        optimizer.zeroGrad();
        const loss = first.square().sum();
        (step % 3 === 0 ? loss : loss.add(second.sin().sum())).backward();
        if (clip) norms.push(clipGradNorm_([first, second], clip[0], { normType: Number(clip[1]) }).item());
        optimizer.step();
      });
    }
    const tolerance = dtype === "float32" ? { atol: 5e-7, rtol: 5e-7 } : { atol: 1e-14, rtol: 1e-14 };
    assertClose(first, expected.first, tolerance);
    assertClose(second, expected.second, tolerance);
    expect(norms).toEqual(expected.norms.map((norm) => expect.closeTo(norm, 5)));
  },
);
