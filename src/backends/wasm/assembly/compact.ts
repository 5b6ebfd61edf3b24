// Reads float32 values that are held in fewer bytes. src/core/encodings.ts defines the encodings.
import { job } from "./job";
import { copyBytes } from "./move";

const BFLOAT16: u32 = 1;
const INT8: u32 = 3;
const SCALE_BLOCK: usize = 32;

/** The first words of a kernel that may be given a compact operand. Its encoding is 0 if it is not. */
@unmanaged
export class Encoded {
  encoding: u32;
  codes: usize;
  scales: usize;
}

/** @inline */
function widenFloat16(codes: v128): v128 {
  const size = v128.and(codes, i32x4.splat(0x7fff));
  const moved = i32x4.add(i32x4.shl(size, 13), i32x4.splat((127 - 15) << 23));
  const large = v128.or(moved, v128.and(i32x4.gt_s(size, i32x4.splat(0x7bff)), i32x4.splat(0x7f800000)));
  const subnormal = f32x4.mul(f32x4.convert_i32x4_s(size), f32x4.splat(1 / <f32>(1 << 24)));
  const sign = i32x4.shl(v128.xor(codes, size), 16);
  return v128.or(sign, v128.bitselect(subnormal, large, i32x4.lt_s(size, i32x4.splat(0x400))));
}

/** @inline */
function widenEight(out: usize, from: usize, scale: v128): void {
  const eight = v128.load8x8_s(from);
  v128.store(out, f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(eight)), scale));
  v128.store(out, f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(eight)), scale), 16);
}

/** Widens neighbouring elements. It may write up to 128 bytes beyond them. */
function widenRun(out: usize, index: usize, count: usize): void {
  const held = job<Encoded>();
  const end = out + 4 * count;
  const codes = held.codes;
  if (held.encoding === INT8) {
    const scales = held.scales;
    while (out < end) {
      const scale = v128.load32_splat(scales + 4 * (index / SCALE_BLOCK));
      const from = codes + index;
      // The rest of the block is at most this long. What is written beyond it is overwritten next.
      widenEight(out, from, scale);
      widenEight(out + 32, from + 8, scale);
      widenEight(out + 64, from + 16, scale);
      widenEight(out + 96, from + 24, scale);
      const step = SCALE_BLOCK - (index % SCALE_BLOCK);
      index += step;
      out += 4 * step;
    }
  } else if (held.encoding === BFLOAT16) {
    for (let from = codes + 2 * index; out < end; out += 32, from += 16) {
      v128.store(out, i32x4.shl(v128.load16x4_u(from), 16));
      v128.store(out, i32x4.shl(v128.load16x4_u(from, 8), 16), 16);
    }
  } else {
    for (let from = codes + 2 * index; out < end; out += 16, from += 8) {
      v128.store(out, widenFloat16(v128.load16x4_u(from)));
    }
  }
}

/** How far apart `widenRuns` puts runs of so many bytes. @inline */
export function widenedStride(bytes: usize): usize {
  return (bytes + 191) & ~63;
}

/** `from`, `stride` and `bytes` are as if the elements were float32, and their storage began at address 0. */
export function widenRuns(out: usize, from: usize, stride: usize, runs: usize, bytes: usize): void {
  for (; runs > 0; runs--, out += widenedStride(bytes), from += stride) widenRun(out, from / 4, bytes / 4);
}

@unmanaged
class Decoding extends Encoded {
  out: usize;
  from: usize;
  stride: usize;
  bytes: usize;
}

const STRETCH_BYTES: usize = 8192;

/**
 * A unit is a stretch of one of some evenly spaced runs, which lie end to end in the output.
 * @kernel
 */
export function decode(first: u32, end: u32, scratch: usize): void {
  const decoding = job<Decoding>();
  const stretches = (decoding.bytes + STRETCH_BYTES - 1) / STRETCH_BYTES;
  for (let unit: usize = first; unit < end; unit++) {
    const run = unit / stretches;
    const start = (unit % stretches) * STRETCH_BYTES;
    const bytes = min(STRETCH_BYTES, decoding.bytes - start);
    widenRuns(scratch, decoding.from + run * decoding.stride + start, 0, 1, bytes);
    copyBytes(decoding.out + run * decoding.bytes + start, scratch, bytes);
  }
}
