// Every elementwise operation, in each of its forms.
import { empty } from "shapewise";
import { expect, test } from "vitest";
import { byFamily, type Case, familyOf, readGroup } from "./cases.js";
import { compile } from "./evaluate.js";
import { replayAll } from "./replay.js";

const plain = readGroup("elementwise");
const writable = plain.filter((one) => one.expect && `${familyOf(one)}_` in empty([]));
const argumentsOf = ({ ts }: Case) => /\((.*)\)$/.exec(ts)![1];

const inPlace = writable
  .filter((one) => one.expect!.dtype === one.inputs.a.dtype)
  .map((one) => ({ ...one, ts: `written(a.clone(), (x) => x.${familyOf(one)}_(${argumentsOf(one)}))` }));

// `out` records no gradient.
const withOut = writable
  .filter((one) => familyOf(one) !== "nanToNum")
  .map((one) => {
    const call = `a.${familyOf(one)}(${[argumentsOf(one), "{ out }"].filter(Boolean)})`;
    const out = `sw.empty(a.shape, { dtype: "${one.expect!.dtype}" })`;
    return { ...one, ts: `written(${out}, (out) => ${call})`, grads: undefined };
  });

function written(target, write) {
  expect(write(target)).toBe(target);
  return target;
}

// The floor lets denormal results round either way.
const tolerance = (dtype, wanted) => ({ float32: 1e-5, float64: 1e-11 })[dtype] * Math.abs(wanted) + 1e-37;
const all = [...plain, ...inPlace, ...withOut];
const evaluate = await compile(all, { written });
const replay = { evaluate, values: tolerance, gradients: tolerance, refusal: () => /^DTypeError/ };

test.each(byFamily(all))("%s gives PyTorch's dtypes, values, errors and gradients", (_, members) => {
  expect(replayAll(members, "contiguous", replay)).toEqual([]);
});
