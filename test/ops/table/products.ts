import { type Family, fn, type Row } from "./row.js";

/** The same operands for the method and for the function. */
function bothForms(name: string, operands: (...given: Parameters<Row>) => any[]): Record<string, Row> {
  return {
    [name]: (...given) => fn[name](...operands(...given)),
    [`.${name}`]: (...given) => {
      const [self, ...rest] = operands(...given);
      return self[name](...rest);
    },
  };
}

// prettier-ignore
export const products: Family = {
  differentiable: {
    ...bothForms("matmul", (t, { a, b, c }) => [t(a, c, b), t(b, c)]),
    ...bothForms("mm", (t, { a, b, c }) => [t(a, b), t(c, b).T]),
    ...bothForms("bmm", (t, { a, b, c }) => [t(a, c, b), t(a, c, b).mT]),
    ...bothForms("mv", (t, { a, b }) => [t(a, b), t(b)]),
    ...bothForms("dot", (t, { b }) => [t(b), t(b)]),
    ...bothForms("outer", (t, { a, b }) => [t(a), t(b)]),
    ...bothForms("cosineSimilarity", (t, { a, b }) => [t(a, b), t(b)]),
    ".trace": (t, { a, b }) => t(a, b).trace(),
    "matmul, of a vector by a batch": (t, { a, b, c }) => t(b).matmul(t(a, b, c)),
    "matmul, broadcast both ways": (t, { a, b, c }) => t(a, 1, 1, b).matmul(t(2, b, c)),
    einsum: (t, { a, b }) => fn.einsum("ij,j,iji->j", t(a, b), t(b), t(a, b, a)),
    linear: (t, { a, b, c }) => fn.linear(t(a, 2, b), t(c, b), t(c)),
  },
};
