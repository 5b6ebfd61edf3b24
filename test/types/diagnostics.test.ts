import { expect, test } from "vitest";
import { compile, ruleMessage } from "../support/compile.js";

test("each planted bug is one error, on the argument at fault, and the next line gets none", () => {
  const planted = compile(`import { dim, type Tensor, zeros } from "shapewise";
    export function attend<B extends number, T extends number>(x: Tensor<[B, T, 768]>): Tensor<[B, T, 768]> {
      const [b, t] = x.shape;
      const heads = x.reshape([b, t, 12, 64]).transpose(1, 2);
      const scores = heads.matmul(heads);
      const mixed = scores.softmax(-1).matmul(heads).transpose(1, 2).flatten(2);
      const narrow = x.reshape([b, t, 12, 60]);
      const [batch] = narrow.sum(0).shape;
      return x.add(mixed).mul(batch);
    }
    zeros([dim("batch", 2), 3]).add(zeros([dim("time", 2), 1]));`);
  expect(planted.errors.map(({ line, at, message }) => [line, at, ruleMessage(message)])).toEqual([
    [
      5,
      "heads",
      "matmul: inner sizes differ (64 and ${T}): [${B}, 12, ${T}, 64] @ [${B}, 12, ${T}, 64]. Transpose the second operand?",
    ],
    [
      7,
      "[b, t, 12, 60]",
      "reshape: element counts differ (${B}*${T}*768 and ${B}*${T}*720): [${B}, ${T}, 768] to [${B}, ${T}, 12, 60]",
    ],
    [
      11,
      'zeros([dim("time", 2), 1])',
      "add: cannot broadcast (batch and time): [batch, 3] with [time, 1]. Aligned from the right, sizes must be equal or 1",
    ],
  ]);
});

/** One line each, inside a generic function, with the message that it must give. */
const GENERIC_MISTAKES = {
  "mseLoss(x, x.mT)": "mseLoss: prediction and target must have equal shapes: [B, T] and [T, B]",
  'crossEntropy(zeros([b, t, k]), x.to("int64"))':
    "crossEntropy: logits [B, T, K] need class indices of shape [B, K]; got [B, T]. The classes are on axis 1",
  "scaledDotProductAttention(zeros([h, t, 8]), zeros([k, t, 8]), zeros([k, t, 8]))":
    "scaledDotProductAttention: batch sizes differ (H and K): [H, T, 8], [K, T, 8], [K, T, 8]",
  "x.add(x, { out: x.mT })": "add: out must have the result's shape, [B, T], not [T, B]",
  "conv1d(x, zeros([b, b, 3]), { stride: 2, padding: 1 }).add_(x)":
    "add_: cannot broadcast [B, T] to [B, (T+1)//2], whose shape is fixed",
  'x.slice(":", "1:").mm(x.slice(":8"))':
    "mm: inner sizes differ (max(T-1,0) and min(B,8)): [B, max(T-1,0)] @ [min(B,8), T]",
  "x.reshape([h, -1]).squeeze(1)": "squeeze: axis 1 has size B*T/H, not 1, in [H, B*T/H]",
  "x.narrow(1, 1, t)": "narrow: length T from 1 does not fit size T in [B, T]",
  "minus(t, plus(t, 1))": "minus: cannot take T+1 from T. Use drop to stop at 0",
  "exactDiv(770, 12)": "770 is not a multiple of 12",
};

const { errors, types } = compile(`import * as sw from "shapewise";
  import { Conv2d } from "shapewise/nn";
  const { cat, conv1d, crossEntropy, dim, exactDiv, minus, mseLoss, plus, scaledDotProductAttention, zeros } = sw;
  type N = number;
  export function wrong<B extends N, T extends N, H extends N, K extends N>(x: sw.Tensor<[B, T]>, b: B, t: T, h: H, k: K) {
    ${Object.keys(GENERIC_MISTAKES).join(";\n")};
  }
  zeros([2, 3]).matmul(zeros([3]).mT);
  const field: Conv2d<3, 8, 3> = new Conv2d(3, 8, 3, { padding: 1 });
  export function deep<T extends N, U extends N>(x: sw.Tensor<[1, T]>, u: sw.Tensor<[1, U]>) {
    const halve = <Length extends N>(y: sw.Tensor<[1, Length]>) => conv1d(y, zeros([1, 1, 3]), { stride: 2, padding: 1 });
    const strided = ${"halve(".repeat(10)}x${")".repeat(10)};
    const sliced = x${'.slice(":", "1:")'.repeat(20)};
    const joined0 = x;
    ${Array.from({ length: 89 }, (_, index) => `const joined${index + 1} = cat([joined${index}, u], 1);`).join(" ")}
  }
  ${[13, 24].map(catOfSymbols).join("\n")}`);

/** A sum of different symbols, added to itself. */
function catOfSymbols(count: number) {
  const names = Array.from({ length: count }, (_, index) => `S${index}`);
  const [symbols, parts] = [
    names.map((name) => `${name} extends N`),
    names.map((name) => `zeros([${name}])`),
  ];
  return `const sum${count} = (<${symbols}>(${names.map((name) => `${name}: ${name}`)}) => {
    const all = cat([${parts}]); return all.add(all); })(${names.map(() => 2)});`;
}

const plain = (message = "") => message.replaceAll(/\$\{(\w+)\}/g, "$1");

test("a mistake in generic code shows its rule and its formulas", () => {
  const messages = errors.slice(0, -2).map(({ message }) => plain(ruleMessage(message)));
  expect(messages).toEqual(Object.values(GENERIC_MISTAKES));
});

test("a vector's mT and a layer's missing options are named where they are used", () => {
  expect(errors.slice(-2).map(({ message }) => message)).toEqual([
    expect.stringContaining('"mT: needs at least 2 axes"'),
    expect.stringContaining("give them as the last type argument"),
  ]);
  expect(errors.at(-1)?.message).not.toContain("Rule");
});

test("a formula stays short however deep the network is, and is unknown beyond 12 levels", () => {
  expect(types).toMatchObject({
    strided: 'Tensor<[1, FloorDiv<Plus<T, 1023>, 1024>], "float32">',
    sliced: 'Tensor<[1, Drop<T, 20>], "float32">',
    joined89: 'Tensor<[1, Plus<T, Times<U, 89>>], "float32">',
    sum13: 'Tensor<[26], "float32">',
    sum24: 'Tensor<[number], "float32">',
  });
});
