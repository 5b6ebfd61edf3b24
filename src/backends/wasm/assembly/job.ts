// The arguments of the running kernel, which every thread reads from the same address. They are written by
// `launch` in ../launch.ts: whole numbers and addresses as 32-bit words, and fractions apart from them.

const REALS: usize = 1024;
const WORDS: usize = 1280;

/** The words, as an `@unmanaged` class whose 32-bit fields are in the order in which they were passed. */
export function job<Fields>(): Fields {
  return changetype<Fields>(WORDS);
}

/** The address of the words that follow those of `Fields`. */
export function after<Fields>(): usize {
  return WORDS + offsetof<Fields>();
}

export function real(index: usize): f64 {
  return load<f64>(REALS + index * 8);
}

/**
 * How far `operand` has moved, in bytes, at step `index` of some nested loops. `loops` holds, innermost
 * first, the size of each and its stride for each of `operands`.
 */
export function offsetAt(loops: usize, operands: usize, operand: usize, index: u32): usize {
  let offset: usize = 0;
  for (let loop = loops; index !== 0; loop += 4 + 4 * operands) {
    const size = load<u32>(loop);
    offset += (index % size) * load<usize>(loop + 4 * operand, 4);
    index /= size;
  }
  return offset;
}

export function ceilDivide(count: u32, size: u32): u32 {
  return (count + size - 1) / size;
}
