// The plain loops of the factorisations. A run is `count` neighbouring elements of an array.

/** A shorter run is copied before a view of it could be made. */
const SHORTEST_VIEWED = 48;

/** The dot product of two runs. Four sums keep the processor busy. */
export function dotRuns(
  left: Float64Array,
  leftAt: number,
  right: Float64Array,
  rightAt: number,
  count: number,
): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  const end = leftAt + count;
  for (; leftAt + 4 <= end; leftAt += 4, rightAt += 4) {
    first += left[leftAt] * right[rightAt];
    second += left[leftAt + 1] * right[rightAt + 1];
    third += left[leftAt + 2] * right[rightAt + 2];
    fourth += left[leftAt + 3] * right[rightAt + 3];
  }
  for (; leftAt < end; leftAt++, rightAt++) first += left[leftAt] * right[rightAt];
  return first + second + (third + fourth);
}

/** Subtracts `factor` times one run from another. */
export function subtractRun(
  target: Float64Array,
  to: number,
  factor: number,
  source: Float64Array,
  from: number,
  count: number,
): void {
  const end = to + count;
  for (; to + 4 <= end; to += 4, from += 4) {
    target[to] -= factor * source[from];
    target[to + 1] -= factor * source[from + 1];
    target[to + 2] -= factor * source[from + 2];
    target[to + 3] -= factor * source[from + 3];
  }
  for (; to < end; to++, from++) target[to] -= factor * source[from];
}

/** Subtracts a run for each of `factors`, which start `step` apart. Four at a time spare most passes over `target`. */
export function subtractRuns(
  target: Float64Array,
  to: number,
  factors: readonly number[],
  source: Float64Array,
  from: number,
  step: number,
  count: number,
): void {
  let term = 0;
  for (; term + 4 <= factors.length; term += 4, from += 4 * step) {
    const first = factors[term];
    const second = factors[term + 1];
    const third = factors[term + 2];
    const fourth = factors[term + 3];
    for (let at = to, end = to + count, read = from; at < end; at++, read++) {
      target[at] =
        target[at] -
        first * source[read] -
        second * source[read + step] -
        third * source[read + 2 * step] -
        fourth * source[read + 3 * step];
    }
  }
  if (term + 2 <= factors.length) {
    const first = factors[term++];
    const second = factors[term++];
    for (let at = to, end = to + count, read = from; at < end; at++, read++)
      target[at] = target[at] - first * source[read] - second * source[read + step];
    from += 2 * step;
  }
  if (term < factors.length) subtractRun(target, to, factors[term], source, from, count);
}

export function assignRun(
  target: Float64Array,
  to: number,
  source: Float64Array,
  from: number,
  count: number,
): void {
  if (count >= SHORTEST_VIEWED) target.set(source.subarray(from, from + count), to);
  else for (let at = 0; at < count; at++) target[to + at] = source[from + at];
}

/** NaN if any element is. */
export function largestMagnitude(values: Float64Array, start = 0, end = values.length): number {
  let largest = 0;
  for (let at = start; at < end; at++) largest = Math.max(largest, Math.abs(values[at]));
  return largest;
}
