// Every elementwise operation against PyTorch's recorded answers, in each of its forms.
import { readFileSync } from "node:fs";
import { DTypeError, empty, onesLike, tensor } from "shapewise";
import { describe, expect, it } from "vitest";

const [inputs, ...cases] = readFileSync(new URL("../fixtures/elementwise.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const TOLERANCE = { float32: 1e-5, float64: 1e-11 };

function build(name) {
  if (typeof name !== "string") return name;
  return tensor(inputs[name].data.map(Number), { dtype: inputs[name].dtype });
}

/** The elements of `actual` that are not those of `expected`, described. */
function differences(actual, expected) {
  if (actual.dtype !== expected.dtype) return [`${actual.dtype}, not ${expected.dtype}`];
  const values = actual.toTypedArray();
  const agrees = (got, wanted) => {
    if (!(actual.dtype in TOLERANCE)) return BigInt(got) === BigInt(wanted);
    if (!Number.isFinite(wanted)) return Object.is(got, Number(wanted));
    // The floor lets denormal results round either way.
    return Math.abs(got - wanted) <= TOLERANCE[actual.dtype] * Math.abs(wanted) + 1e-37;
  };
  return expected.data.flatMap((wanted, at) =>
    agrees(values[at], wanted) ? [] : [`element ${at} is ${values[at]}, not ${wanted}`],
  );
}

/** Checks each case, and gathers what went wrong under the names of its inputs. */
function faults(selected, check) {
  expect(selected.length).toBeGreaterThan(0);
  return selected.flatMap((entry) =>
    check(entry, ...entry.inputs.map(build)).map((fault) => `${entry.inputs.join(", ")}: ${fault}`),
  );
}

describe.each([...new Set(cases.map(({ op }) => op))])("%s", (op) => {
  const own = cases.filter((entry) => entry.op === op);
  const valid = own.filter(({ error }) => !error);
  const hasInPlaceForm = `${op}_` in empty([]);

  it("gives PyTorch's dtypes and values, and refuses what PyTorch refuses", () => {
    expect(faults(valid, ({ result }, x, ...rest) => differences(x[op](...rest), result))).toEqual([]);
    for (const entry of own.filter(({ error }) => error)) {
      const [x, ...rest] = entry.inputs.map(build);
      expect(() => x[op](...rest), entry.inputs.join(", ")).toThrow(DTypeError);
    }
  });

  if (hasInPlaceForm) {
    it("gives the same values in place", () => {
      const keepsDType = valid.filter((entry) => entry.result.dtype === inputs[entry.inputs[0]].dtype);
      const check = ({ result }, x, ...rest) => {
        expect(x[`${op}_`](...rest)).toBe(x);
        return differences(x, result);
      };
      expect(faults(keepsDType, check)).toEqual([]);
    });
  }

  if (hasInPlaceForm && op !== "nanToNum") {
    it("gives the same values in out", () => {
      const check = ({ result }, x, ...rest) => {
        const out = empty(x.shape, { dtype: result.dtype });
        expect(x[op](...rest, { out })).toBe(out);
        return differences(out, result);
      };
      expect(faults(valid, check)).toEqual([]);
    });
  }

  const differentiable = valid.filter(({ grads }) => grads !== undefined);
  const checkGradients =
    (run) =>
    ({ grads }, ...values) => {
      for (const at in grads) values[at].requiresGrad_();
      const result = run(...values);
      result.backward(onesLike(result));
      return Object.keys(grads).flatMap((at) =>
        differences(values[at].grad, grads[at]).map((fault) => `gradient ${at}: ${fault}`),
      );
    };

  if (differentiable.length > 0) {
    it("has PyTorch's gradients", () => {
      const check = checkGradients((x, ...rest) => x[op](...rest));
      expect(faults(differentiable, check)).toEqual([]);
    });

    it("has the same gradients in place", () => {
      const keepsDType = differentiable.filter(
        (entry) => entry.result.dtype === inputs[entry.inputs[0]].dtype,
      );
      const check = checkGradients((x, ...rest) => x.mul(1)[`${op}_`](...rest));
      expect(faults(keepsDType, check)).toEqual([]);
    });
  }
});
