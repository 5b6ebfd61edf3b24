import { distinct, each, type Family, fn, indices, mask, signed, words } from "./row.js";

const bothForms = (names: string) =>
  words(names)
    .map((name) => `.${name} .${name}_`)
    .join(" ");

const OF_ANY_SIGN = "tan atan sinh cosh asinh exp2 frac erfc sinc deg2rad rad2deg";
const PAIRS = "atan2 hypot fmod copysign logaddexp fmax fmin";
const BLENDS = "lerp addcmul addcdiv";
const BITWISE = "bitwiseAnd bitwiseOr bitwiseXor bitwiseLeftShift bitwiseRightShift";

const whole = (x, scale) => x.mul(scale).to("int32");
const finite = (x) => x.nanToNum({ posinf: 0, neginf: 0 });

// prettier-ignore
export const mathematics: Family = {
  differentiable: {
    ...each(bothForms(OF_ANY_SIGN), (name) => (t, { a, b }) => signed(t, a, b)[name]()),
    ...each(bothForms("asin acos atanh erfinv logit log10"), (name) => (t, { a, b }) => t(a, b).mul(0.4)[name]()),
    ...each(bothForms("acosh lgamma digamma"), (name) => (t, { a, b }) => t(a, b).add(1)[name]()),
    ...each(bothForms(PAIRS), (name) => (t, { a, b }) => signed(t, a, b)[name](signed(t, b))),
    ...each(`${PAIRS} xlogy`, (name) => (t, { a, b }) => fn[name](t(a, 1), t(b))),
    ...each(bothForms("xlogy"), (name) => (t, { a, b }) => signed(t, a, b)[name](t(b))),
    ...each(bothForms(BLENDS), (name) => (t, { a, b }) => t(a, b).clone()[name](t(b), t(a, 1))),
    ...each(BLENDS, (name) => (t, { a, b }) => fn[name](t(b), t(a, 1), 0.25, { out: t(a, b).clone() })),
    ".logit, clamped": (t, { a, b }) => t(a, b).mul(0.5).logit({ eps: 0.2 }),
    ".logit_, clamped": (t, { a, b }) => t(a, b).mul(0.5).logit_({ eps: 0.2 }),
    ".lgamma, of negatives": (t, { a, b }) => t(a, b).mul(0.25).sub(2.8).lgamma(),
    ".digamma, of negatives": (t, { a, b }) => t(a, b).mul(0.25).sub(2.8).digamma(),

    ...each(".nansum .cumprod .logcumsumexp .diff", (name) => (t, { a, b, c }) => t(a, b, c)[name](1)),
    ...each(".cummax .cummin .median", (name) => (t, { a, b, c }) => t(a, b, c)[name](1).values),
    ...each(".cov .corrcoef", (name) => (t, { a, b }) => t(a, b)[name]()),
    ".cov, weighted": (t, { b, c }) => t(c, b).cov({ aweights: t(b), fweights: indices([b], 4).add(1) }),
    ".median, of all": (t, { a, b }) => t(a, b).median(),
    ".kthvalue": (t, { a, b }) => t(a, b).kthvalue(2).values,
    ".quantile": (t, { a, b }) => t(a, b).quantile(0.3, 1),
    ".quantile, at a tensor": (t, { a, b }) => t(a, b).quantile(t(2).mul(0.4), 1),
    ".unique": (t, { a, b }) => t(a, b).unique(),
    ".bincount": (t, { b }) => indices([b], 4).bincount({ weights: t(b) }),

    ...each(".reshapeAs .viewAs", (name) => (t, { a, b }) => t(a, b).contiguous()[name](fn.zeros([b, a]))),
    ...each(".rot90 .diag .diagEmbed", (name) => (t, { a, b }) => t(a, b)[name](1)),
    ".expandAs": (t, { a, b }) => t(b).expandAs(fn.zeros([a, b])),
    ".diag, of a vector": (t, { a }) => t(a).diag(-1),
    ".tile": (t, { a, b }) => t(a, b).tile([2]),
    ".repeatInterleave": (t, { a, b }) => t(a, b).repeatInterleave(2, 1),
    ".repeatInterleave, by a tensor": (t, { a, b }) => t(a, b).repeatInterleave(indices([b], 3), 1),
    ".repeatInterleave, to a known size": (t, { a }) => t(a, 2).repeatInterleave(distinct([2], 3), 1, { outputSize: 3 }),
    ".unfold": (t, { a, b }) => t(b + 2, a).unfold(0, 2, 1),
    ".unfold, into few windows": (t, { a, b }) => t(a, b + 1).unfold(1, b, 1),
    ".unfold, with gaps": (t, { a, b }) => t(a, b + 2).unfold(1, 2, 3),
    ".tensorSplit": (t, { a, b }) => fn.cat(t(a, b).tensorSplit([2, 1], 1), 1),
    meshgrid: (t, { a, b }) => fn.stack(fn.meshgrid([t(a), t(b)], { indexing: "xy" })),

    ".index": (t, { a, b, c }) => t(b, a, c).index([indices([b, 1], b), "::-1", indices([2], c).sub(c)]),
    ".index, by a mask": (t, { a, b, c }) => t(a, b, c).index([":", mask(b, c)]),
    ...each(bothForms("indexPut"), (name) => (t, { a, b, c }) => t(a, b, c).clone()[name]([":", distinct([2], b), 1], t(2))),
    ".indexPut, accumulating": (t, { a, b, c }) => t(b, a, c).indexPut([indices([4], b), ":", indices([4], c)], t(4, a), { accumulate: true }),
    ...each(bothForms("indexAdd"), (name) => (t, { a, b }) => t(a, b).clone()[name](1, indices([4], b), t(a, 4))),
    ...each(bothForms("indexCopy"), (name) => (t, { a, b }) => t(a, b).clone()[name](1, distinct([2], b), t(a, 2))),
    ".takeAlongDim": (t, { a, b }) => t(a, b).takeAlongDim(indices([1, 4], b), 1),
    ...each(bothForms("scatterReduce"), (name) => (t, { a, b }) => {
      const [own, sent] = [t(a, b), t(a, b)];
      const reduced = (how, includeSelf) => own.clone()[name](1, indices([a, b], b), sent, how, { includeSelf });
      return fn.stack(words("sum prod mean amax amin").map((how) => reduced(how, name === "scatterReduce")));
    }),

    addmm: (t, { a, b, c }) => fn.addmm(t(c), t(a, b), t(b, c), { beta: 0.5, alpha: -2 }),
    ".addmm": (t, { a, b, c }) => t(a, 1).addmm(t(a, b), t(b, c), { beta: 0 }),
    baddbmm: (t, { a, b, c }) => fn.baddbmm(t(c), t(a, 2, b), t(a, b, c)),
    ".baddbmm": (t, { a, b, c }) => t(a, 1, c).baddbmm(t(a, 2, b), t(a, b, c)),
    kron: (t, { a, b, c }) => fn.kron(t(a, b), t(c)),
    ".kron": (t, { a, b, c }) => t(c, 1).kron(t(a, b)),
    cross: (t, { a }) => fn.cross(t(a, 3), t(1, 3)),
    ".cross": (t, { a }) => t(3, a).cross(t(3, a), 0),
    tensordot: (t, { a, b, c }) => fn.tensordot(t(b, a, c), t(c, 2, b), [[0, 2], [2, 0]]),
    cdist: (t, { a, b, c }) => fn.cdist(t(a, b, c), t(2, c)),
    "cdist, of other orders": (t, { a, b, c }) => fn.stack([1, 3].map((p) => fn.cdist(t(a, c), t(b, c), { p }))),
  },
  plain: {
    ...each(bothForms(BITWISE), (name) => (t, { a, b }) => whole(signed(t, a, b), 99)[name](whole(t(b), 9))),
    ...each(BITWISE, (name) => (t, { a, b }) => fn[name](77, whole(t(a, b), 9))),
    ...each(bothForms("bitwiseNot"), (name) => (t, { a, b }) => whole(t(a, b), 99)[name]()),
    ".signbit": (t, { a, b }) => signed(t, a, b).signbit(),
    ".countNonzero": (t, { a, b }) => t(a, b).floor().countNonzero(1),
    ".histc": (t, { a, b }) => finite(t(a, b)).histc({ bins: 7 }),
    searchsorted: (t, { a, b, c }) => fn.searchsorted(t(a, b).sort().values, t(a, c)),
  },
  reading: [".unique", ".bincount", ".repeatInterleave, by a tensor", ".index, by a mask"],
};
