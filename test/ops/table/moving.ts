import { distinct, each, type Family, fn, indices, mask } from "./row.js";

// prettier-ignore
export const moving: Family = {
  differentiable: {
    ...each(".clone .contiguous .flatten .diagonal .tril .triu", (name) => (t, { a, b }) => t(a, b).T[name]()),
    ...each(".tril_ .triu_", (name) => (t, { a, b }) => t(a, b).clone()[name](1)),
    ...each(".T .mT", (name) => (t, { a, b, c }) => t(a, b, c)[name]),
    ...each(".reshape .view", (name) => (t, { a, b }) => t(a, b).contiguous()[name]([b, a])),
    ...each(".unsqueeze .expandDims", (name) => (t, { a, b }) => t(a, b)[name](1)),
    ...each(".expand .broadcastTo", (name) => (t, { a, b, c }) => t(a, 1, b)[name]([2, a, c, b])),
    ...each(".transpose .movedim .select", (name) => (t, { a, b, c }) => t(a, b, c)[name](2, 1)),
    ...each(".split .chunk", (name) => (t, { a, b }) => fn.cat([...t(a, b)[name](2, 1)].reverse(), 1)),
    ...each("cat stack", (name) => (t, { a, b }) => { const twice = t(a, b); return fn[name]([twice, t(a, b), twice], 1); }),
    ...each(".scatter .scatter_", (name) => (t, { a, b }) => t(a, b).clone()[name](1, distinct([a, 2], b), t(a, b))),
    ...each(".scatterAdd .scatterAdd_", (name) => (t, { a, b }) => t(a, b).clone()[name](1, indices([a, b], b), t(a, b))),
    ...each(".maskedFill .maskedFill_", (name) => (t, { a, b }) => t(a, b).clone()[name](mask(b), t())),
    ".unflatten": (t, { a, b, c }) => t(a, b * c).unflatten(1, [c, b]),
    ".squeeze": (t, { a, b }) => t(a, 1, b).squeeze(1),
    ".permute": (t, { a, b, c }) => t(a, b, c).permute([1, 2, 0]),
    ".flip": (t, { a, b }) => t(a, b).flip([1]),
    ".narrow": (t, { a, b }) => t(a, b).narrow(1, 1, 2),
    ".unbind": (t, { a, b }) => t(a, b).unbind(1).reduce((left, right) => left.mul(right.sin())),
    ".mapAlong": (t, { a, b }) => t(a, b).mapAlong(1, (column, index) => column.sin().mul(index)),
    ".slice": (t, { a, b, c }) => t(a, b, c).slice(":", "::-2", null, 1),
    ".slice, of views of views": (t, { a, b, c }) => {
      const whole = t(a, b, c);
      return whole.mT.flip(1).select(2, 1).mul(whole.flatten(1).slice(":", `:${c}`)).mul(whole.mT.flatten(1).narrow(1, 1, c));
    },
    ".indexSelect": (t, { a, b, c }) => t(a, b, c).indexSelect(1, indices([b + 1], b)),
    ".gather": (t, { a, b }) => t(a, b).gather(1, indices([a, b], b)),
    ".maskedSelect": (t, { a, b }) => t(a, b).maskedSelect(mask(b)),
    ".to": (t, { a, b }) => { const x = t(a, b); return x.to(x.dtype); },
    ".repeat": (t, { a, b }) => t(a, b).repeat([2, 1, 2]),
    ".roll": (t, { a, b }) => t(a, b).roll(1, 1),
    ".pad": (t, { a, b, c }) => t(a, b, c).pad([1, -1, 0, 2]).pad([1, 1], { mode: "reflect" }),
    ".assertShape": (t, { a, b }) => t(a, b).assertShape([a, b]),
    rearrange: (t, { a, b, c }) => fn.rearrange(t(a, b, c), "a b c -> (c a) b"),
    repeat: (t, { a, b }) => fn.repeat(t(a, b), "a b -> b (a 2)"),
    embedding: (t, { a, b, c }) => fn.embedding(indices([a, c], b), t(b, c)),
  },
  plain: {
    ".to, an integer": (t, { a, b }) => t(a, b).mul(40).to("int64"),
    ".nonzero": (t, { a, b }) => t(a, b).floor().nonzero(),
    oneHot: (_, { a, b }) => fn.oneHot(indices([a], b), b),
  },
  reading: [".maskedSelect", ".nonzero"],
};
