// The general matrix product. Slices of both operands are first packed in the order in which the innermost
// loop reads them, which is also what makes their strides irrelevant. That loop holds a tile of 4 rows by 2
// vectors in registers: a larger one spills on x86, which has 16.
import { job } from "./job";
import { copyRectangle, zeroVectors } from "./move";
import { Block, BLOCK_BYTES, locate, Product } from "./product";
import { multiplyAdd } from "./vector";

const TILE_ROWS: usize = 4;
const TILE_ROW_BYTES: usize = 32;
/** How much of the depth is packed at a time. The packed right operand must stay in the second cache. */
const SLICE: usize = 256;
/** The extra cache line keeps the panels from all falling in the same cache sets. */
const PANEL_BYTES: usize = SLICE * TILE_ROW_BYTES + 64;

const EDGE_TILE: usize = BLOCK_BYTES;
const PACKED_LEFT: usize = EDGE_TILE + TILE_ROWS * TILE_ROW_BYTES;
const PACKED_RIGHT: usize = PACKED_LEFT + SLICE * TILE_ROWS * 8;

/** @inline */
function storeRow<Lane>(out: usize, low: v128, high: v128, accumulates: bool): void {
  v128.store(out, accumulates ? v128.add<Lane>(low, v128.load(out)) : low);
  v128.store(out, accumulates ? v128.add<Lane>(high, v128.load(out, 16)) : high, 16);
}

function multiplyTile<Lane>(
  out: usize,
  outRow: usize,
  left: usize,
  right: usize,
  depth: usize,
  accumulates: bool,
): void {
  const zero = i32x4.splat(0);
  let low0 = zero;
  let high0 = zero;
  let low1 = zero;
  let high1 = zero;
  let low2 = zero;
  let high2 = zero;
  let low3 = zero;
  let high3 = zero;
  const end = right + depth * TILE_ROW_BYTES;
  do {
    const low = v128.load(right);
    const high = v128.load(right, 16);
    let factor = v128.load_splat<Lane>(left);
    low0 = multiplyAdd<Lane>(factor, low, low0);
    high0 = multiplyAdd<Lane>(factor, high, high0);
    factor = v128.load_splat<Lane>(left, sizeof<Lane>());
    low1 = multiplyAdd<Lane>(factor, low, low1);
    high1 = multiplyAdd<Lane>(factor, high, high1);
    factor = v128.load_splat<Lane>(left, 2 * sizeof<Lane>());
    low2 = multiplyAdd<Lane>(factor, low, low2);
    high2 = multiplyAdd<Lane>(factor, high, high2);
    factor = v128.load_splat<Lane>(left, 3 * sizeof<Lane>());
    low3 = multiplyAdd<Lane>(factor, low, low3);
    high3 = multiplyAdd<Lane>(factor, high, high3);
    left += TILE_ROWS * sizeof<Lane>();
    right += TILE_ROW_BYTES;
  } while (right !== end);
  storeRow<Lane>(out, low0, high0, accumulates);
  storeRow<Lane>(out + outRow, low1, high1, accumulates);
  storeRow<Lane>(out + 2 * outRow, low2, high2, accumulates);
  storeRow<Lane>(out + 3 * outRow, low3, high3, accumulates);
}

/** Copies a rectangle to rows of `packedRow` bytes, or from them. Only the width of a lane matters. @inline */
function pack<Lane>(
  rows: usize,
  columns: usize,
  packed: usize,
  packedRow: usize,
  from: usize,
  row: usize,
  column: usize,
): void {
  if (sizeof<Lane>() === 4) copyRectangle<u32>(rows, columns, packed, packedRow, 4, from, row, column);
  else copyRectangle<u64>(rows, columns, packed, packedRow, 8, from, row, column);
}

/** Packs `depth` rows of the right operand as panels one tile wide. */
function packRight<Lane>(panels: usize, right: usize, depth: usize, columns: usize): void {
  const product = job<Product>();
  const width = TILE_ROW_BYTES / sizeof<Lane>();
  const rightDepth = product.rightDepth;
  let packed: usize = 0;
  if (product.rightColumn === sizeof<Lane>()) {
    // Row by row, so that each cache line is read once.
    packed = columns & ~(width - 1);
    for (let step: usize = 0; step < depth; step++) {
      let from = right + step * rightDepth;
      let to = panels + step * TILE_ROW_BYTES;
      for (
        const end = from + packed * sizeof<Lane>();
        from < end;
        from += TILE_ROW_BYTES, to += PANEL_BYTES
      ) {
        v128.store(to, v128.load(from));
        v128.store(to, v128.load(from, 16), 16);
      }
    }
  }
  for (; packed < columns; packed += width) {
    const panel = panels + (packed / width) * PANEL_BYTES;
    const count = min(width, columns - packed);
    // Stale lanes would be thrown away, but subnormal ones are slow on some processors.
    if (count < width) zeroVectors(panel, depth * TILE_ROW_BYTES);
    const from = right + packed * product.rightColumn;
    pack<Lane>(depth, count, panel, TILE_ROW_BYTES, from, rightDepth, product.rightColumn);
  }
}

/** Multiplies up to one tile's height of rows of the left operand by all the packed panels. */
function multiplyStrip<Lane>(block: Block, row: usize, start: usize, depth: usize): void {
  const product = job<Product>();
  const size = sizeof<Lane>();
  const width = TILE_ROW_BYTES / size;
  const scratch = changetype<usize>(block);
  const left = scratch + PACKED_LEFT;
  const rows = min(TILE_ROWS, block.rows - row);
  const outRow = product.outRow;
  if (rows < TILE_ROWS) zeroVectors(left, depth * TILE_ROWS * size);
  const from = block.left + row * product.leftRow + start * product.leftDepth;
  pack<Lane>(depth, rows, left, TILE_ROWS * size, from, product.leftDepth, product.leftRow);

  let out = block.out + row * outRow;
  let panel = scratch + PACKED_RIGHT;
  for (
    let column: usize = 0;
    column < block.columns;
    column += width, out += TILE_ROW_BYTES, panel += PANEL_BYTES
  ) {
    const columns = min(width, block.columns - column);
    if (rows === TILE_ROWS && columns === width) {
      multiplyTile<Lane>(out, outRow, left, panel, depth, start > 0);
      continue;
    }
    const edge = scratch + EDGE_TILE;
    if (start > 0) pack<Lane>(rows, columns, edge, TILE_ROW_BYTES, out, outRow, size);
    multiplyTile<Lane>(edge, TILE_ROW_BYTES, left, panel, depth, start > 0);
    pack<Lane>(rows, columns, out, outRow, edge, TILE_ROW_BYTES, size);
  }
}

/**
 * The output's rows must be contiguous, and a block's at most 1024 bytes long.
 * @kernel float32 float64 int32
 * @fused float32 float64
 */
export function gemm<Lane>(first: u32, end: u32, scratch: usize): void {
  const product = job<Product>();
  for (let unit = first; unit < end; unit++) {
    const block = locate(unit, scratch);
    for (let start: usize = 0; start < product.depth; start += SLICE) {
      const depth = min(SLICE, product.depth - start);
      packRight<Lane>(scratch + PACKED_RIGHT, block.right + start * product.rightDepth, depth, block.columns);
      for (let row: usize = 0; row < block.rows; row += TILE_ROWS)
        multiplyStrip<Lane>(block, row, start, depth);
    }
  }
}
