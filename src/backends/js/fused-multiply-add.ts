/** The upper half of a number's digits, so that products of halves are exact. */
function upperHalf(value: number): number {
  const scaled = value * (2 ** 27 + 1);
  return scaled - (scaled - value);
}

/** `left * right + addend` with its rounding errors added back, as the fused instruction in PyTorch's builds has it. */
export function fusedMultiplyAdd(left: number, right: number, addend: number): number {
  const product = left * right;
  const leftHigh = upperHalf(left);
  const rightHigh = upperHalf(right);
  const leftLow = left - leftHigh;
  const rightLow = right - rightHigh;
  const productError =
    leftHigh * rightHigh - product + leftHigh * rightLow + leftLow * rightHigh + leftLow * rightLow;
  const sum = product + addend;
  const addendPart = sum - product;
  const error = product - (sum - addendPart) + (addend - addendPart) + productError;
  return Number.isFinite(error) ? sum + error : sum;
}
