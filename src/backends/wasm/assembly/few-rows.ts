// Products with so few rows on the left that packing the right operand would cost more than the arithmetic.
// Each kernel reads it once, in the order in which it lies. A compact one is widened a few runs at a time, which
// stay in the first cache.
import { widenedStride, widenRuns } from "./compact";
import { job } from "./job";
import { copyRectangle, zeroVectors } from "./move";
import { BLOCK_BYTES, locate, Product } from "./product";
import { multiplyAdd, sumLanes } from "./vector";

/** Adds four neighbouring rows of the right operand, each scaled by an element of the left, to `totals`. */
function addFourRows<Lane>(totals: usize, bytes: usize, left: usize, right: usize, stride: usize): void {
  const product = job<Product>();
  const first = v128.load_splat<Lane>(left);
  const second = v128.load_splat<Lane>(left + product.leftDepth);
  const third = v128.load_splat<Lane>(left + 2 * product.leftDepth);
  const fourth = v128.load_splat<Lane>(left + 3 * product.leftDepth);
  for (const end = totals + bytes; totals < end; totals += 16, right += 16) {
    let part = v128.mul<Lane>(first, v128.load(right));
    part = multiplyAdd<Lane>(second, v128.load(right + stride), part);
    part = multiplyAdd<Lane>(third, v128.load(right + 2 * stride), part);
    part = multiplyAdd<Lane>(fourth, v128.load(right + 3 * stride), part);
    v128.store(totals, v128.add<Lane>(part, v128.load(totals)));
  }
}

function addRow<Lane>(totals: usize, bytes: usize, factor: v128, right: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(totals + at, multiplyAdd<Lane>(factor, v128.load(right + at), v128.load(totals + at)));
  }
}

/** Sums are made this many terms at a time, so that rounding errors do not pile up along a great depth. */
const SLICE: usize = 1024;

/**
 * For a right operand with contiguous rows. Twice a block, and four more rows, must fit in scratch space.
 * @kernel float32 float64 int32
 */
export function scaledRows<Lane>(first: u32, end: u32, scratch: usize): void {
  const product = job<Product>();
  const size = sizeof<Lane>();
  for (let unit = first; unit < end; unit++) {
    const block = locate(unit, scratch);
    const rowBytes = (block.columns * size + 15) & ~15;
    const bytes = block.rows * rowBytes;
    const totals = scratch + BLOCK_BYTES;
    const subtotals = totals + bytes;
    zeroVectors(totals, bytes);
    for (let step: usize = 0; step < product.depth;) {
      zeroVectors(subtotals, bytes);
      for (const stop = min(step + SLICE, product.depth); step < stop;) {
        const takesFour = stop - step >= 4;
        let right = block.right + step * product.rightDepth;
        let stride = product.rightDepth;
        if (isFloat<Lane>() && size === 4 && product.encoding !== 0) {
          widenRuns(subtotals + bytes, right, stride, takesFour ? 4 : 1, block.columns * size);
          right = subtotals + bytes;
          stride = widenedStride(block.columns * size);
        }
        for (let row: usize = 0; row < block.rows; row++) {
          const left = block.left + row * product.leftRow + step * product.leftDepth;
          if (takesFour) addFourRows<Lane>(subtotals + row * rowBytes, rowBytes, left, right, stride);
          else addRow<Lane>(subtotals + row * rowBytes, rowBytes, v128.load_splat<Lane>(left), right);
        }
        step += takesFour ? 4 : 1;
      }
      addRow<Lane>(totals, bytes, v128.splat<Lane>(<Lane>1), subtotals);
    }
    const out = block.out;
    if (size === 4)
      copyRectangle<u32>(
        block.rows,
        block.columns,
        out,
        product.outRow,
        product.outColumn,
        totals,
        rowBytes,
        size,
      );
    else
      copyRectangle<u64>(
        block.rows,
        block.columns,
        out,
        product.outRow,
        product.outColumn,
        totals,
        rowBytes,
        size,
      );
  }
}

/** Adds to each of four `totals` the dot product of `bytes` bytes of `left` with a column of the right. */
function addFourDots<Lane>(totals: usize, bytes: usize, left: usize, right: usize, stride: usize): void {
  let first = i32x4.splat(0);
  let second = first;
  let third = first;
  let fourth = first;
  const end = left + bytes;
  for (const whole = left + (bytes & ~15); left < whole; left += 16, right += 16) {
    const factors = v128.load(left);
    first = multiplyAdd<Lane>(factors, v128.load(right), first);
    second = multiplyAdd<Lane>(factors, v128.load(right + stride), second);
    third = multiplyAdd<Lane>(factors, v128.load(right + 2 * stride), third);
    fourth = multiplyAdd<Lane>(factors, v128.load(right + 3 * stride), fourth);
  }
  for (let column: usize = 0; column < 4; column++, totals += sizeof<Lane>(), right += stride) {
    let dot = sumLanes<Lane>(column === 0 ? first : column === 1 ? second : column === 2 ? third : fourth);
    for (let at: usize = 0; left + at < end; at += sizeof<Lane>()) {
      dot += load<Lane>(left + at) * load<Lane>(right + at);
    }
    store<Lane>(totals, load<Lane>(totals) + dot);
  }
}

/**
 * For operands that are both contiguous along the depth.
 * @kernel float32 float64 int32
 */
export function dotProducts<Lane>(first: u32, end: u32, scratch: usize): void {
  const product = job<Product>();
  const size = sizeof<Lane>();
  const bytes = product.depth * size;
  const totals = scratch + BLOCK_BYTES;
  const widened = totals + 64;
  for (let unit = first; unit < end; unit++) {
    const block = locate(unit, scratch);
    for (let column: usize = 0; column < block.columns;) {
      // A column that is left over is computed four times, with the same sums as in a group.
      const count: usize = block.columns - column >= 4 ? 4 : 1;
      const stride = count === 4 ? product.rightColumn : 0;
      const right = block.right + column * product.rightColumn;
      for (let row: usize = 0; row < block.rows; row++) {
        const left = block.left + row * product.leftRow;
        zeroVectors(totals, 4 * size);
        for (let at: usize = 0; at < bytes; at += SLICE * 16) {
          const length = min(SLICE * 16, bytes - at);
          const isCompact = isFloat<Lane>() && size === 4 && product.encoding !== 0;
          if (isCompact) widenRuns(widened, right + at, stride, 4, length);
          const from = isCompact ? widened : right + at;
          addFourDots<Lane>(totals, length, left + at, from, isCompact ? widenedStride(length) : stride);
        }
        const out = block.out + row * product.outRow + column * product.outColumn;
        for (let index: usize = 0; index < count; index++) {
          store<Lane>(out + index * product.outColumn, load<Lane>(totals + index * size));
        }
      }
      column += count;
    }
  }
}
