// One pass of a reduction: from dense [outer, length, inner] to [outer, segments, inner], where each segment
// folds a fixed number of neighbours along the middle axis. Repeated passes make a sum pairwise, and let
// threads share one long axis in a way that does not depend on how many of them there are.
import { ceilDivide, job } from "./job";
import { copyBytes } from "./move";
import { leadingMask, loadBytes, swapHalves, swapNeighbours } from "./vector";

@unmanaged
class Pass {
  out: usize;
  input: usize;
  length: u32;
  inner: u32;
  segment: u32;
  /** How many of the inner elements make one unit of work. */
  strip: u32;
}

const enum Fold {
  Sum,
  Max,
  Min,
}

/** How many vectors a run adds up before it sets the subtotal aside. */
const BLOCK_VECTORS: usize = 64;

/** @inline */
function fold<Total>(op: Fold, left: v128, right: v128): v128 {
  if (op === Fold.Sum) return v128.add<Total>(left, right);
  if (isInteger<Total>() && sizeof<Total>() === 8) return unreachable();
  else return op === Fold.Max ? v128.max<Total>(left, right) : v128.min<Total>(left, right);
}

/** One vector of totals' worth of elements. @inline */
function loadAs<Element, Total>(address: usize): v128 {
  if (sizeof<Element>() === sizeof<Total>()) return v128.load(address);
  return sizeof<Element>() === 1 ? loadBytes<Total>(address) : v128.load32x2_s(address);
}

/** @inline */
function foldFour<Element, Total>(op: Fold, at: usize, step: usize): v128 {
  const near = fold<Total>(op, loadAs<Element, Total>(at), loadAs<Element, Total>(at + step));
  const far = fold<Total>(op, loadAs<Element, Total>(at + 2 * step), loadAs<Element, Total>(at + 3 * step));
  return fold<Total>(op, near, far);
}

/** Folds `count` neighbouring elements into one at `out`. @inline */
function foldRun<Element, Total>(op: Fold, out: usize, at: usize, count: usize): void {
  const step = (16 / sizeof<Total>()) * sizeof<Element>();
  const end = at + count * sizeof<Element>();
  const neutral = op === Fold.Sum ? i32x4.splat(0) : v128.load_splat<Element>(at);
  let total = neutral;
  while (end - at >= 4 * step) {
    let block = neutral;
    for (
      const stop = at + (min(end - at, BLOCK_VECTORS * step) & ~(4 * step - 1));
      at < stop;
      at += 4 * step
    ) {
      block = fold<Total>(op, block, foldFour<Element, Total>(op, at, step));
    }
    total = fold<Total>(op, total, block);
  }
  for (; at < end; at += step) {
    const mask = leadingMask(min(end - at, step) * (16 / step));
    total = fold<Total>(op, total, v128.bitselect(loadAs<Element, Total>(at), neutral, mask));
  }
  total = fold<Total>(op, total, swapHalves(total));
  if (sizeof<Total>() <= 4) total = fold<Total>(op, total, swapNeighbours(total));
  if (sizeof<Total>() === 1) {
    total = fold<Total>(op, total, i32x4.shr_u(total, 16));
    total = fold<Total>(op, total, i32x4.shr_u(total, 8));
  }
  v128.store_lane<Total>(out, total, 0);
}

/** Folds `count` rows, `stride` bytes apart, into the vectors from `totals` to `end`. @inline */
function foldRows<Element, Total>(
  op: Fold,
  totals: usize,
  end: usize,
  row: usize,
  count: u32,
  stride: usize,
): void {
  const step = (16 / sizeof<Total>()) * sizeof<Element>();
  for (let to = totals, at = row; to < end; to += 16, at += step) {
    v128.store(to, op === Fold.Sum ? i32x4.splat(0) : loadAs<Element, Total>(at));
  }
  for (; count >= 4; count -= 4, row += 4 * stride) {
    for (let to = totals, at = row; to < end; to += 16, at += step) {
      v128.store(to, fold<Total>(op, v128.load(to), foldFour<Element, Total>(op, at, stride)));
    }
  }
  for (; count > 0; count--, row += stride) {
    for (let to = totals, at = row; to < end; to += 16, at += step) {
      v128.store(to, fold<Total>(op, v128.load(to), loadAs<Element, Total>(at)));
    }
  }
}

/** @inline */
function runPass<Element, Total>(op: Fold, first: u32, end: u32, scratch: usize): void {
  const pass = job<Pass>();
  const inner = pass.inner;
  const strips = ceilDivide(inner, pass.strip);
  const segments = ceilDivide(pass.length, pass.segment);
  for (let unit = first; unit < end; unit++) {
    const column = (unit % strips) * pass.strip;
    const outRow = unit / strips;
    const start = (outRow % segments) * pass.segment;
    const count = min(pass.segment, pass.length - start);
    const source =
      pass.input + (((outRow / segments) * pass.length + start) * inner + column) * sizeof<Element>();
    const out = pass.out + (outRow * inner + column) * sizeof<Total>();
    if (inner === 1) foldRun<Element, Total>(op, out, source, count);
    else {
      const bytes = min(pass.strip, inner - column) * sizeof<Total>();
      foldRows<Element, Total>(op, scratch, scratch + bytes, source, count, inner * sizeof<Element>());
      copyBytes(out, scratch, bytes);
    }
  }
}

/** @kernel float32 float64 int32 int64 uint8 */
export function sum<Element>(first: u32, end: u32, scratch: usize): void {
  if (isFloat<Element>()) runPass<Element, Element>(Fold.Sum, first, end, scratch);
  else runPass<Element, i64>(Fold.Sum, first, end, scratch);
}

/** @kernel float32 float64 int32 uint8 */
export function largest<Element>(first: u32, end: u32, scratch: usize): void {
  runPass<Element, Element>(Fold.Max, first, end, scratch);
}

/** @kernel float32 float64 int32 uint8 */
export function smallest<Element>(first: u32, end: u32, scratch: usize): void {
  runPass<Element, Element>(Fold.Min, first, end, scratch);
}

@unmanaged
class Search {
  out: usize;
  input: usize;
  wanted: usize;
  length: u32;
  inner: u32;
}

/**
 * Finds where each wanted value, or a NaN, first occurs along the middle axis. One of them must.
 * @kernel float32 float64 int32 uint8
 */
export function findFirst<Element>(first: u32, end: u32, _scratch: usize): void {
  const search = job<Search>();
  const stride = search.inner * sizeof<Element>();
  for (let line = first; line < end; line++) {
    const wanted = load<Element>(search.wanted + line * sizeof<Element>());
    let at =
      search.input +
      (line / search.inner) * search.length * stride +
      (line % search.inner) * sizeof<Element>();
    let index: u32 = 0;
    for (; load<Element>(at) !== wanted && !isNaN(<f64>load<Element>(at)); at += stride) index++;
    store<i64>(search.out + line * 8, index);
  }
}
