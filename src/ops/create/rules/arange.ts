import { ShapeError } from "../../../core/errors.js";
import { checkLimits } from "../../../core/rules/sizes.js";

/** How many values `arange` gives. Bigints are counted exactly. */
export function arangeSize(start: number | bigint, end: number | bigint, step: number | bigint): number {
  if (Number(step) === 0) throw new ShapeError("arange: the step cannot be 0");
  if (step > 0 ? end < start : end > start) {
    throw new ShapeError(`arange: a step of ${step} does not lead from ${start} to ${end}`);
  }
  const size =
    typeof start === "bigint" && typeof end === "bigint" && typeof step === "bigint"
      ? Number((end - start + step - (step > 0 ? 1n : -1n)) / step)
      : Math.abs(Math.ceil((Number(end) - Number(start)) / Number(step)));
  return checkLimits("arange", [size])[0];
}
