import { each, type Family, fn, mask, signed, words } from "./row.js";

const dotted = (names: string, suffix = "") =>
  words(names)
    .map((name) => `.${name}${suffix}`)
    .join(" ");

const OF_ANY_SIGN =
  "neg abs sign square relu floor ceil round trunc exp expm1 sin cos tanh sigmoid erf nanToNum";
const OF_POSITIVES = "log log1p log2 sqrt rsqrt reciprocal";
const BINARY = "add sub mul div pow remainder floorDivide maximum minimum";
const COMPARISONS = "eq ne lt le gt ge notEqual less lessEqual greater greaterEqual isclose";
const LOGIC = "logicalAnd logicalOr logicalXor";

// prettier-ignore
export const elementwise: Family = {
  differentiable: {
    ...each(`${dotted(OF_ANY_SIGN)} ${dotted(OF_ANY_SIGN, "_")}`, (name) => (t, { a, b }) => signed(t, a, b)[name]()),
    ...each(`${dotted(OF_POSITIVES)} ${dotted(OF_POSITIVES, "_")}`, (name) => (t, { a, b }) => t(a, b).clone()[name]()),
    ...each(`${dotted(BINARY)} ${dotted(BINARY, "_")} .copy_`, (name) => (t, { a, b }) => t(a, b).clone()[name](t(b))),
    ...each(BINARY, (name) => (t, { a, b }) => fn[name](t(a, 1), t(b))),
    ...each("gelu silu", (name) => (t, { a, b }) => fn[name](signed(t, a, b))),
    ...each(".clamp .clamp_", (name) => (t, { a, b }) => t(a, b).clone()[name](t(b), 2)),
    "gelu, by tanh": (t, { a, b }) => fn.gelu(signed(t, a, b), { approximate: "tanh" }),
    ".pow, to numbers": (t, { a, b }) => fn.stack([0, 1, 2, 3, 4, 0.5, -0.5, -1, 1.7].map((power) => t(a, b).pow(power))),
    "pow, of a number": (t, { a, b }) => fn.pow(3, t(a, b)),
    "add, into out": (t, { a, b }) => fn.add(t(a, b), t(b), { out: t(a, b).clone() }),
    ".fill_": (t, { a, b }) => t(a, b).clone().fill_(t()),
    ".zero_": (t, { a, b }) => t(a, b).clone().zero_(),
    ".copy_, into views": (t, { a, b }) => {
      const whole = t(a, b).clone();
      whole.select(1, 0).copy_(t(a).square());
      whole.T.slice("1::2").mul_(t(a));
      return whole.exp().add(whole.narrow(1, 0, 1).expand([a, b]));
    },
    where: (t, { a, b }) => fn.where(mask(b), t(a, b), t(b)),
  },
  plain: {
    ...each(dotted(COMPARISONS), (name) => (t, { a, b }) => t(a, b).round()[name](t(b).round())),
    ...each(COMPARISONS, (name) => (t, { a, b }) => fn[name](t(a, b).round(), t(a, 1).round())),
    ...each(dotted(LOGIC), (name) => (t, { a, b }) => t(a, b).floor()[name](t(b).floor())),
    ...each(LOGIC, (name) => (t, { a, b }) => fn[name](t(a, b).gt(1), mask(b))),
    ...each(".logicalNot .isnan .isinf .isfinite", (name) => (t, { a, b }) => t(a, b).floor()[name]()),
    ".remainder, of integers": (t, { a, b }) => t(a, b).mul(40).to("int32").remainder(fn.arange(1, b + 1, { dtype: "int32" })),
  },
};
