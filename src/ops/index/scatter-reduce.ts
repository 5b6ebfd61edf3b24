// Reductions over the values that an index sends to each element. A group is such an element and its values.
import { type Defined, defineOp } from "../../autograd/define-op.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { copyAs, filledWith } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { Combine, FoldOp } from "../../backends/kernels.js";
import { isFloat, rangeOf } from "../../core/dtype.js";
import { needNumeric } from "../../core/rules/dtype-needs.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, readChoice, readFlag } from "../arguments.js";
import { to } from "../copy/copy.js";
import { add, div, floorDivide, maximum, mul, sub } from "../elementwise/arithmetic.js";
import { keepWhere } from "../elementwise/choose.js";
import { eq } from "../elementwise/compare.js";
import { writeInPlace } from "../elementwise/write.js";
import { chooseElements, valuesFor } from "./indexing.js";
import { where } from "./masks.js";
import { gatherAlong, repeatedFor, scatterAlong } from "./selection.js";

/** The options of `scatterReduce`. */
export interface ScatterReduceOptions {
  /** `false` leaves the tensor's own value out of every element that the index reaches. The default is `true`. */
  readonly includeSelf?: boolean | undefined;
}

type Groups = readonly [whole: RawTensor, positions: RawTensor, values: RawTensor];

const folded: Defined<Groups, { axis: number; op: FoldOp }> = defineOp({
  name: "scatterReduce",
  forward([whole, positions, values], { axis, op }) {
    const out = copyAs(whole, whole.dtype);
    kernels.scatterFold(op, out, values, axis, positions);
    return out;
  },
  save: ({ inputs, output }) => [...inputs, output],
  gradient(grad, { saved: [whole, positions, values, output], settings }) {
    const { axis, op } = settings;
    // Each of these has two parts: one for the elements of `whole`, and one for `values`.
    const members = [whole, values];
    const toMembers = (group: RawTensor): RawTensor[] => [group, gatherAlong([group, positions], axis)];
    const totals = ([own, sent]: RawTensor[]): RawTensor =>
      scatterAlong([own, positions, sent], { axis, combine: "add" });
    let terms: RawTensor[];
    if (op === "mul") {
      // A member's gradient is the product of the others. Division finds it once zeros are set aside, and a
      // lone other zero stays a factor, so that the second derivative is right too.
      const zeros = members.map((member) => to(eq(member, 0), grad.dtype));
      const factors = members.map((member) => where(eq(member, 0), 1, member));
      const zeroValues = members.map((member) => keepWhere(eq(member, 0), member));
      const [counts, sums] = [zeros, zeroValues].map((parts) => toMembers(totals(parts)));
      terms = toMembers(mul(grad, folded([factors[0], positions, factors[1]], settings))).map(
        (product, part) => {
          const others = sub(counts[part], zeros[part]);
          const zeroFactor = add(eq(others, 0), keepWhere(eq(others, 1), sub(sums[part], zeroValues[part])));
          return mul(div(product, factors[part]), zeroFactor);
        },
      );
    } else {
      const ties = toMembers(output).map((extreme, part) => to(eq(members[part], extreme), grad.dtype));
      terms = toMembers(div(grad, totals(ties))).map((share, part) => mul(share, ties[part]));
    }
    return [terms[0], undefined, terms[1]];
  },
});

const FOLD_OPS = { prod: "mul", amax: "maximum", amin: "minimum" } as const;

/** What leaves any value of `whole`'s dtype as it is. */
function neutralFor(how: string, { dtype }: RawTensor): number | bigint {
  if (how !== "amax" && how !== "amin") return Number(how === "prod");
  return rangeOf(dtype)[Number(how === "amin")];
}

function reduceGroups(
  how: "sum" | "mean" | keyof typeof FOLD_OPS,
  [input, positions, values]: Groups,
  axis: number,
  includeSelf: boolean,
): RawTensor {
  const scatterNumber = (whole: RawTensor, value: number | bigint, combine: Combine): RawTensor =>
    scatterAlong([whole, positions, repeatedFor("scatterReduce", positions, value, whole)], {
      axis,
      combine,
    });
  const whole = includeSelf ? input : scatterNumber(input, neutralFor(how, input), "replace");
  if (how !== "sum" && how !== "mean") return folded([whole, positions, values], { axis, op: FOLD_OPS[how] });
  const total = scatterAlong([whole, positions, values], { axis, combine: "add" });
  if (how === "sum") return total;
  const counts = maximum(
    scatterNumber(filledWith(input.layout.shape, "int32", Number(includeSelf)), 1, "add"),
    1,
  );
  return to((isFloat(input.dtype) ? div : floorDivide)(total, counts), input.dtype);
}

type ScatterReduce = (
  input: RawTensor,
  axis: number,
  index: RawTensor,
  source: unknown,
  how: unknown,
  options?: ScatterReduceOptions,
) => RawTensor;

function reducingForm(operation: string, isInPlace: boolean): ScatterReduce {
  return (input, givenAxis, index, source, given, options) =>
    withTemporaries(() => {
      const { axis, positions } = chooseElements(operation, input, givenAxis, index);
      const values = valuesFor(operation, input, positions, source);
      const how = readChoice(operation, "reduce", given ?? null, ["sum", "prod", "mean", "amax", "amin"]);
      if (how === "mean") needNumeric(operation, input.dtype);
      checkOptions(operation, options, ["includeSelf"]);
      const includeSelf = readFlag(operation, "includeSelf", options?.includeSelf, true);
      const compute = (whole: RawTensor, [sent]: readonly RawTensor[]): RawTensor =>
        reduceGroups(how, [whole, positions, sent], axis, includeSelf);
      return isInPlace ? writeInPlace(operation, input, [values], { compute }) : compute(input, [values]);
    });
}

export const scatterReduce: ScatterReduce = reducingForm("scatterReduce", false);
export const scatterReduce_: ScatterReduce = reducingForm("scatterReduce_", true);
