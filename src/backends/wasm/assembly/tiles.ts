// The driver of every elementwise kernel. It walks the operands a small tile at a time. An operand whose tile
// is not one run of memory passes through scratch space, so each operation needs only a contiguous loop.
import { after, ceilDivide, job, offsetAt } from "./job";
import { copyBytes, copyRectangle } from "./move";

/** Followed by a `Strand` for each operand, the output first, and then by the outer loops. */
@unmanaged
class Tiling {
  /** The table index of the contiguous loop, or -1 to copy the input as it is. */
  loop: i32;
  operands: u32;
  rows: u32;
  columns: u32;
  tileRows: u32;
  tileColumns: u32;
}

@unmanaged
class Strand {
  address: usize;
  elementBytes: usize;
  rowStride: usize;
  columnStride: usize;
}

/** Where a loop finds one input of the current tile. It lies in scratch space, before the input's buffer. */
@unmanaged
class Feed {
  address: usize;
  /** 0 if the input is one repeated value, else 1. */
  moves: usize;
  /** What the buffer holds, so that a broadcast input is gathered only once. */
  source: usize;
  rows: usize;
  columns: usize;
}

/** Loops take a multiple of this many elements. */
const GROUP: u32 = 16;
/** Room for a tile of 4096 elements of 8 bytes, its `Feed`, and what a loop reads past the end. */
const SLOT_BYTES: usize = 33 * 1024;
const FEED_BYTES: usize = 64;

function strandOf(operand: usize): Strand {
  return changetype<Strand>(after<Tiling>() + operand * offsetof<Strand>());
}

function feedOf(scratch: usize, operand: usize): Feed {
  return changetype<Feed>(scratch + operand * SLOT_BYTES);
}

function copyTile(
  size: usize,
  rows: usize,
  columns: usize,
  to: usize,
  toRow: usize,
  toColumn: usize,
  from: usize,
  fromRow: usize,
  fromColumn: usize,
): void {
  if (size === 4) copyRectangle<u32>(rows, columns, to, toRow, toColumn, from, fromRow, fromColumn);
  else if (size === 8) copyRectangle<u64>(rows, columns, to, toRow, toColumn, from, fromRow, fromColumn);
  else if (size === 1) copyRectangle<u8>(rows, columns, to, toRow, toColumn, from, fromRow, fromColumn);
  else copyRectangle<u16>(rows, columns, to, toRow, toColumn, from, fromRow, fromColumn);
}

/** @inline */
function isOneRun(strand: Strand, rows: usize, columns: usize): bool {
  const size = strand.elementBytes;
  return strand.columnStride === size && (rows === 1 || strand.rowStride === columns * size);
}

/** @inline */
function gather(feed: Feed, strand: Strand, source: usize, rows: usize, columns: usize): void {
  feed.moves = 1;
  feed.address = source;
  if (isOneRun(strand, rows, columns)) return;
  if (strand.columnStride === 0 && (rows === 1 || strand.rowStride === 0)) {
    feed.moves = 0;
    rows = 1;
    columns = GROUP;
  }
  const buffer = changetype<usize>(feed) + FEED_BYTES;
  feed.address = buffer;
  if (feed.source === source && feed.rows === rows && feed.columns === columns) return;
  feed.source = source;
  feed.rows = rows;
  feed.columns = columns;
  const size = strand.elementBytes;
  copyTile(size, rows, columns, buffer, columns * size, size, source, strand.rowStride, strand.columnStride);
}

/** @inline */
function addressAfter(scratch: usize, operand: usize, skipped: usize): usize {
  const feed = feedOf(scratch, operand);
  return feed.address + skipped * feed.moves * strandOf(operand).elementBytes;
}

/** Computes `count` elements of the tile into `out`, having skipped some. Unused inputs are never read. */
function runLoop(scratch: usize, out: usize, skipped: usize, count: usize): void {
  call_indirect<void>(
    job<Tiling>().loop,
    count,
    out,
    addressAfter(scratch, 1, skipped),
    feedOf(scratch, 1).moves,
    addressAfter(scratch, 2, skipped),
    feedOf(scratch, 2).moves,
    addressAfter(scratch, 3, skipped),
    feedOf(scratch, 3).moves,
  );
}

/** @inline */
function computeTile(scratch: usize, target: usize, rows: usize, columns: usize): void {
  const out = strandOf(0);
  const size = out.elementBytes;
  const count = rows * columns;
  if (!isOneRun(out, rows, columns)) {
    runLoop(scratch, scratch, 0, ceilDivide(<u32>count, GROUP) * GROUP);
    copyTile(size, rows, columns, target, out.rowStride, out.columnStride, scratch, columns * size, size);
    return;
  }
  const whole = count & ~(GROUP - 1);
  if (whole > 0) runLoop(scratch, target, 0, whole);
  if (whole === count) return;
  runLoop(scratch, scratch, whole, GROUP);
  copyBytes(target + whole * size, scratch, (count - whole) * size);
}

/** @inline */
function moveTile(scratch: usize, target: usize, source: usize, rows: usize, columns: usize): void {
  const out = strandOf(0);
  const size = out.elementBytes;
  let rowStride = strandOf(1).rowStride;
  let columnStride = strandOf(1).columnStride;
  // When both sides of a transpose step by a large power of two, their lines all fall in a few cache sets.
  if (rowStride === size && columnStride !== 0 && (columnStride | out.rowStride) % 512 === 0) {
    copyTile(size, rows, columns, scratch, columns * size, size, source, rowStride, columnStride);
    source = scratch;
    rowStride = columns * size;
    columnStride = size;
  }
  copyTile(size, rows, columns, target, out.rowStride, out.columnStride, source, rowStride, columnStride);
}

/** @inline */
function cornerOf(operand: usize, outer: u32, row: usize, column: usize): usize {
  const operands = job<Tiling>().operands;
  const strand = strandOf(operand);
  const start = strand.address + offsetAt(changetype<usize>(strandOf(operands)), operands, operand, outer);
  return start + row * strand.rowStride + column * strand.columnStride;
}

/** @kernel */
export function mapTiles(first: u32, end: u32, scratch: usize): void {
  const tiling = job<Tiling>();
  const across = ceilDivide(tiling.columns, tiling.tileColumns);
  const down = ceilDivide(tiling.rows, tiling.tileRows);
  for (let operand: usize = 1; operand < tiling.operands; operand++) feedOf(scratch, operand).rows = 0;
  for (let tile = first; tile < end; tile++) {
    const column = (tile % across) * tiling.tileColumns;
    const row = ((tile / across) % down) * tiling.tileRows;
    const outer = tile / across / down;
    const rows = min(tiling.tileRows, tiling.rows - row);
    const columns = min(tiling.tileColumns, tiling.columns - column);
    const target = cornerOf(0, outer, row, column);
    if (tiling.loop < 0) {
      moveTile(scratch, target, cornerOf(1, outer, row, column), rows, columns);
      continue;
    }
    for (let operand: usize = 1; operand < tiling.operands; operand++) {
      gather(
        feedOf(scratch, operand),
        strandOf(operand),
        cornerOf(operand, outer, row, column),
        rows,
        columns,
      );
    }
    computeTile(scratch, target, rows, columns);
  }
}
