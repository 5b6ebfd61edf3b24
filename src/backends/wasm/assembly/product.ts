// What the kernels for matrix products share. A unit of work is one block of the output of one product in the
// batch, over the whole depth, so the order of every sum is the same however the blocks are cut.
import { Encoded } from "./compact";
import { after, ceilDivide, job, offsetAt } from "./job";

/** Strides count bytes. It is followed by the loops over the batch. With few rows, the right may be compact. */
@unmanaged
export class Product extends Encoded {
  out: usize;
  left: usize;
  right: usize;
  rows: u32;
  columns: u32;
  depth: u32;
  outRow: usize;
  outColumn: usize;
  leftRow: usize;
  leftDepth: usize;
  rightDepth: usize;
  rightColumn: usize;
  blockRows: u32;
  blockColumns: u32;
}

/** One unit of work. */
@unmanaged
export class Block {
  out: usize;
  left: usize;
  right: usize;
  rows: usize;
  columns: usize;
}

/** The bytes at the start of scratch space that `locate` uses. */
export const BLOCK_BYTES: usize = 64;

export function locate(unit: u32, scratch: usize): Block {
  const product = job<Product>();
  const across = ceilDivide(product.columns, product.blockColumns);
  const down = ceilDivide(product.rows, product.blockRows);
  const column = (unit % across) * product.blockColumns;
  const row = ((unit / across) % down) * product.blockRows;
  const batch = unit / across / down;
  const loops = after<Product>();
  const block = changetype<Block>(scratch);
  block.out = product.out + offsetAt(loops, 3, 0, batch) + row * product.outRow + column * product.outColumn;
  block.left = product.left + offsetAt(loops, 3, 1, batch) + row * product.leftRow;
  block.right = product.right + offsetAt(loops, 3, 2, batch) + column * product.rightColumn;
  block.rows = min(product.blockRows, product.rows - row);
  block.columns = min(product.blockColumns, product.columns - column);
  return block;
}
