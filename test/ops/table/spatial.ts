import { each, type Family, fn, signed } from "./row.js";

// prettier-ignore
export const spatial: Family = {
  differentiable: {
    conv3d: (t, { a, b, c }) => fn.conv3d(t(a, c, 2, b, 2), t(2, c, 2, 2, 1), { bias: t(2), stride: [1, 2, 1], padding: [1, 0, 0] }),
    convTranspose1d: (t, { a, b, c }) => fn.convTranspose1d(t(a, c, b), t(c, 1, 2), { bias: t(c), groups: c, dilation: 3, outputPadding: 2 }),
    convTranspose2d: (t, { a, b, c }) => fn.convTranspose2d(t(a, c, 2, b), t(c, 2, 2, 3), { stride: 2, padding: [0, 1], outputPadding: [1, 0] }),
    ...each("maxPool1d avgPool1d", (name) => (t, { a, b, c }) => fn[name](t(a, c, b), 3, { stride: 2, padding: 1, ceilMode: true })),
    adaptiveAvgPool1d: (t, { a, b, c }) => fn.adaptiveAvgPool1d(t(a, c, b), 2),
    ...each("adaptiveAvgPool2d adaptiveMaxPool2d", (name) => (t, { a, b, c }) => fn[name](t(a, c, 2, b), [1, 4])),
    interpolate: (t, { a, b, c }) => fn.interpolate(t(a, c, b), { scaleFactor: 2 }),
    "interpolate, bicubic": (t, { a, b, c }) => fn.interpolate(t(a, 1, c, b), { size: [3, 2], mode: "bicubic" }),
    "interpolate, antialiased": (t, { a, b, c }) => fn.interpolate(t(a, 1, c, b), { size: [3, 2], mode: "bilinear", antialias: true }),
    pixelShuffle: (t, { a, b }) => fn.pixelShuffle(t(a, 4, 1, b), 2),
    gridSample: (t, { a, b, c }) => fn.gridSample(t(a, c, 2, 3), signed(t, a, 1, b, 2)),
    "gridSample, bicubic and reflected": (t, { a, b }) => fn.gridSample(t(a, 1, 2, 3), t(a, 1, b, 2), { mode: "bicubic", paddingMode: "reflection" }),
  },
  plain: {
    "maxPool2d, of integers": (t, { a, b, c }) => fn.maxPool2d(t(a, c, b, 3).mul(50).to("int32"), 2),
  },
};
