// The dtype and destination rules of elementwise operations, each compiled and run.
import { expect, it } from "vitest";
import { expectAgreement } from "../../support/agreement.js";
import { compile } from "../../support/compile.js";

const of = (dtype, shape = "[2]") => `ones(${shape}, { dtype: "${dtype}" })`;
const typed = (dtype, shape = "[2]") => `Tensor<${shape}, "${dtype}">`;
const [mask, bytes, ints, floats, doubles] = ["bool", "uint8", "int32", "float32", "float64"].map((dtype) =>
  of(dtype),
);

const notForBool = (op) => `${op}: not defined for bool. Convert with to(), or use a logical operation`;
const clash = (op) =>
  `${op}: cannot broadcast (2 and 3): [2] with [3]. Aligned from the right, sizes must be equal or 1`;
const cannotStore = (op, result, target) =>
  `${op}: cannot store the ${result} result in ${target}. Use the form without an underscore`;
const forEach = (names, cases) => Object.assign({}, ...names.split(" ").map(cases));

const BINARY = "add sub mul div pow remainder floorDivide maximum minimum";
const COMPARISONS =
  "eq ne lt le gt ge notEqual less lessEqual greater greaterEqual logicalAnd logicalOr logicalXor isclose";

it("agrees on two-operand arithmetic", () =>
  expectAgreement({
    ...forEach(BINARY, (op) => ({
      [`ones([3, 1]).${op}(${doubles})`]: typed("float64", "[3, 2]"),
      [`${op}(2, ${ints})`]: typed(op === "div" ? "float32" : "int32"),
      [`${mask}.${op}(2)`]: typed("float32"),
      [`${floats}.${op}(ones([3]))`]: clash(op),
      [`${op}(${floats}, ones([3]))`]: clash(op),
      [`${floats}.${op}_(${doubles})`]: typed("float32"),
      [`${floats}.${op}_(ones([1, 2]))`]: `${op}_: cannot broadcast [1, 2] to [2], whose shape is fixed`,
      [`${ints}.${op}_(${floats})`]: cannotStore(`${op}_`, "float32", "int32"),
      [`${op}(${floats}, 2, { out: ones([3]) })`]: `${op}: out must have the result's shape, [2], not [3]`,
      [`${floats}.${op}(2, { out: ${doubles} })`]: `${op}: out must have the result's dtype, float32, not float64`,
    })),
    ...forEach("sub pow remainder floorDivide", (op) => ({ [`${mask}.${op}(${mask})`]: notForBool(op) })),
    [`${floats}.sub(${mask})`]: notForBool("sub"),
    [`${mask}.pow(${ints})`]: typed("int32"),
    [`${mask}.add(${mask})`]: typed("bool"),
    [`${bytes}.mul(${of("int8")})`]: typed("int16"),
    [`${of("int64")}.add(2n)`]: typed("int64"),
    [`sub(2n, ${ints}).add_(1n).fill_(3n)`]: typed("int32"),
    "add(1, 2)": typed("float32", "[]"),
    [`${ints}.mul(0.5)`]: "mul: int32 cannot hold 0.5. Use a float dtype",
    [`sub(1e-7, ${ints})`]: "sub: int32 cannot hold 1e-7. Use a float dtype",
    [`${bytes}.add(300)`]: "add: uint8 cannot hold 300 (0 to 255)",
    [`${ints}.div(0.5)`]: typed("float32"),
    [`${ints}.pow(-1)`]: "pow: int32 cannot be raised to a negative power (-1). Use a float dtype",
    [`${floats}.pow(-1)`]: typed("float32"),
    [`ones([3, 1]).add(${floats}, { out: ones([3, 2]) })`]: typed("float32", "[3, 2]"),
    [`${floats}.add(1, { out: ones([1, 2]) })`]: "add: out must have the result's shape, [2], not [1, 2]",
    [`${floats}.add(1, {})`]: typed("float32"),
    [`${floats}.add(1, { out: undefined })`]: typed("float32"),
    [`${ints}.div_(2)`]: cannotStore("div_", "float32", "int32"),
    [`${mask}.add_(${ints})`]: cannotStore("add_", "int32", "bool"),
    [`${bytes}.add_(${ints})`]: typed("uint8"),
    [`${ints}.add_(0.5)`]: "add_: int32 cannot hold 0.5. Use a float dtype",
    [`${ints}.add_(ones([3]))`]: "add_: cannot broadcast [3] to [2], whose shape is fixed",
    [`${mask}.sub(${of("bool", "[3]")})`]: notForBool("sub"),
  }));

it("agrees on functions of one tensor", () =>
  expectAgreement({
    ...forEach("neg abs relu floor ceil round trunc", (op) => ({
      [`${ints}.${op}()`]: typed("int32"),
      [`${ints}.${op}_()`]: typed("int32"),
      [`${mask}.${op}()`]: notForBool(op),
      [`${mask}.${op}_()`]: notForBool(`${op}_`),
    })),
    ...forEach("exp expm1 log log1p log2 sqrt rsqrt reciprocal sin cos tanh sigmoid erf", (op) => ({
      [`${ints}.${op}({ out: ${floats} })`]: typed("float32"),
      [`${doubles}.${op}().${op}_()`]: typed("float64"),
      [`${ints}.${op}_()`]: cannotStore(`${op}_`, "float32", "int32"),
      [`${ints}.${op}({ out: ${ints} })`]: `${op}: out must have the result's dtype, float32, not int32`,
    })),
    ...forEach("logicalNot isnan isinf isfinite", (op) => ({ [`${floats}.${op}()`]: typed("bool") })),
    [`${mask}.sign().sign_().nanToNum().nanToNum_().zero_()`]: typed("bool"),
    [`${mask}.square()`]: typed("int64"),
    [`${bytes}.square().square_()`]: typed("uint8"),
    [`${mask}.square_()`]: cannotStore("square_", "int64", "bool"),
    [`${floats}.neg({ out: ones([]) })`]: "neg: out must have the result's shape, [2], not []",
  }));

it("agrees on comparisons, clamp, fill_ and copy_", () =>
  expectAgreement({
    ...forEach(COMPARISONS, (op) => ({
      [`ones([3, 1]).${op}(${ints})`]: typed("bool", "[3, 2]"),
      [`${floats}.${op}(ones([3]))`]: clash(op),
      [`${op}(${floats}, ones([3]))`]: clash(op),
    })),
    [`${floats}.allclose(ones([3]))`]: clash("allclose"),
    [`lt(0.5, ${ints})`]: typed("bool"),
    [`${mask}.eq(true)`]: typed("bool"),
    [`${ints}.clamp(0, 5)`]: typed("int32"),
    [`${mask}.clamp(0)`]: typed("float32"),
    [`${ints}.clamp(null, ones([3, 1]))`]: typed("float32", "[3, 2]"),
    [`${ints}.clamp(${floats}, 0.5, { out: ${floats} })`]: typed("float32"),
    [`${ints}.clamp(0, 0.5)`]: "clamp: int32 cannot hold 0.5. Use a float dtype",
    [`${mask}.clamp(${mask})`]: notForBool("clamp"),
    [`${floats}.clamp(ones([3]), 1)`]: clash("clamp"),
    [`${floats}.clamp(0, ones([3]))`]: clash("clamp"),
    [`${ints}.clamp_(null, 1)`]: typed("int32"),
    [`${ints}.clamp_(0, ${floats})`]: cannotStore("clamp_", "float32", "int32"),
    [`${floats}.clamp_(ones([3]))`]: "clamp_: cannot broadcast [3] to [2], whose shape is fixed",
    [`${ints}.fill_(ones([]))`]: typed("int32"),
    [`${mask}.fill_(true)`]: typed("bool"),
    [`${ints}.fill_(0.5)`]: "fill_: int32 cannot hold 0.5. Use a float dtype",
    [`${floats}.fill_(ones([1]))`]:
      "fill_: the value must have rank 0, not [1]. Use copy_ for several values",
    [`${ints}.copy_(ones([1]))`]: typed("int32"),
    [`${floats}.copy_(ones([3]))`]: "copy_: cannot broadcast [3] to [2], whose shape is fixed",
  }));

it("reports a mistake on the argument at fault, and nothing after it", () => {
  const { errors } = compile(`
    import { ones, sub } from "shapewise";
    const ints = ${ints};
    const first = sub(0.5, ints);
    first.exp().neg().exp_().mul(0.5).add_(ones([2]));
    const second = ones([2]).add(ones([3]));
    second.relu().clamp(0, 1).gt(ones([5])).logicalNot();
    ints.add(1, { out: ones([2]) });
    const third = ${mask}.neg();
    third.exp().neg();
  `);
  expect(errors.map(({ at }) => at)).toEqual(["0.5", "ones([3])", "{ out: ones([2]) }", mask]);
});
