import { each, type Family, fn, mask, signed } from "./row.js";

const ALONG_AXES = ".sum .mean .nanmean .prod .amax .amin .var .std .norm .logsumexp";

// prettier-ignore
export const reductions: Family = {
  differentiable: {
    ...each(`${ALONG_AXES} .cumsum .softmax .logSoftmax`, (name) => (t, { a, b, c }) => t(a, b, c)[name](1)),
    ...Object.fromEntries(Object.entries({
      ...each(ALONG_AXES, (name) => (t, { a, b }) => t(2, a, b)[name]([0, 2], { keepdim: true })),
      ...each(".softmax .logSoftmax", (name) => (t, { a, b }) => t(a, b)[name](-1)),
    }).map(([name, row]) => [`${name}, up to the last axis`, row])),
    ...each(".max .min .sort", (name) => (t, { a, b }) => t(a, b)[name](1).values),
    ".max, of all": (t, { b, c }) => t(b, c).max(),
    ".norm, of other orders": (t, { a, b }) => fn.stack([0, 1, 3, -1.5, Infinity].map((p) => signed(t, a, b).norm(1, { p }))),
    ".topk": (t, { a, b }) => t(a, b).topk(2).values,
    reduce: (t, { a, b, c }) => fn.reduce(t(a, b, c), "a b c -> c a", "mean"),
  },
  plain: {
    ...each(".argmax .argmin .argsort", (name) => (t, { a, b, c }) => t(a, b, c)[name](1)),
    ...each(".any .all", (name) => (t, { a, b }) => t(a, b).floor().maskedFill(mask(b), 1)[name](0)),
  },
};
