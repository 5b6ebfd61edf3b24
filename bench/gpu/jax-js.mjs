// Operations consume their arguments, unless they are given a new reference.
import { defaultDevice, init, jit, nn, numpy as np, tree } from "@jax-js/jax";
import { BLOCKS, GPT, gptWeights, TOKENS } from "../networks.mjs";
import { REPEATS } from "./workloads.mjs";

// Its shader compiler calls this, which Node 20 lacks.
Object.getPrototypeOf(Object.getPrototypeOf([].values())).map ??= function (change) {
  return Array.from(this, change);
};

if (!(await init("webgpu")).includes("webgpu")) throw new Error("Its WebGPU back end did not start");
defaultDevice("webgpu");

const load = ({ data, shape }) => np.array(data, { shape });

function finished(compute, ...inputs) {
  const compiled = jit(compute);
  return () => compiled(...tree.ref(inputs)).data();
}

export function products(...inputs) {
  const multiply = (x, weight) => {
    for (let done = 0; done < REPEATS; done++) x = np.matmul(x, weight.ref);
    return x;
  };
  // Outside `jit`, which could otherwise skip the other rows.
  const [compiled, operands] = [jit(multiply), inputs.map(load)];
  return () =>
    compiled(...tree.ref(operands))
      .slice(0)
      .add(0)
      .data();
}

function forward(weights, ids) {
  const named = (name) => weights[name].ref;
  const project = (name, x) => np.matmul(x, named(`${name}.weight`).transpose());
  const linear = (name, x) => project(name, x).add(named(`${name}.bias`));
  const norm = (name, x) =>
    nn
      .standardize(x, 1, { epsilon: 1e-5 })
      .mul(named(`${name}.weight`))
      .add(named(`${name}.bias`));
  const attend = (name, x) => {
    const [query, key, value] = ["query", "key", "value"].map((part) =>
      linear(`${name}.${part}`, x.ref).reshape([-1, GPT.heads, GPT.headWidth]),
    );
    return linear(
      `${name}.output`,
      nn.dotProductAttention(query, key, value, { isCausal: true }).reshape(x.shape),
    );
  };
  let x = named("tokens.weight").slice(ids).add(named("positions.weight"));
  for (const block of BLOCKS) {
    x = x.ref.add(attend(`${block}.attention`, norm(`${block}.attentionNorm`, x)));
    const expanded = linear(`${block}.feedForward.expand`, norm(`${block}.feedForwardNorm`, x.ref));
    x = x.add(linear(`${block}.feedForward.project`, nn.gelu(expanded, { approximate: true })));
  }
  return project("head", norm("norm", x));
}

export function transformer() {
  const weights = Object.fromEntries(
    Object.entries(gptWeights()).map(([name, weight]) => [name, load(weight)]),
  );
  return finished(forward, weights, np.array(TOKENS, { dtype: np.int32 }));
}
