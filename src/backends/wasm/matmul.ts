// Chooses the kernel for a matrix product, and the blocks into which its output is cut.
import { bytesPerElement } from "../../core/dtype.js";
import type { Operand } from "../kernels.js";
import { kernels } from "../dispatch.js";
import { batchOf, type LoopPlan, planLoops } from "../plan.js";
import { placeEncoded } from "./compact.js";
import { compiledFor } from "./elementwise.js";
import { addressOf, launch, pushLoop, threadsForCost } from "./launch.js";
import { type Cut, inPieces } from "./pieces.js";
import { TASKS_PER_THREAD } from "./thread-pool.js";

const FEWEST_MULTIPLICATIONS = 256;
/** With fewer rows than a tile of the general kernel has, the right operand is read where it lies. */
const TILE_ROWS = 4;
/** The largest blocks that the kernels have scratch space for. */
const PACKED_ROW_BYTES = 1024;
const FEW_ROWS_ROW_BYTES = 16384;
const MOST_ROWS = 1024;
/** Packing costs too much of a block whose sides are shorter. */
const SHORTEST_SIDE = 64;
/** Rough nanoseconds for a multiplication of 4-byte elements: in the general kernel, and with few rows. */
const PACKED_COST = 0.05;
const FEW_ROWS_COST = 0.1;
/** And for setting up each product of a batch. */
const PRODUCT_COST = 50;
/** A product that costs more is cut finer, since its threads would otherwise finish far apart. */
const LONG_PRODUCT = 20e6;

/** One of the two factors, with strides in elements: across the axis that the output keeps, and along the other. */
interface Factor {
  readonly operand: number;
  readonly size: number;
  readonly stride: number;
  readonly depthStride: number;
  readonly outStride: number;
}

/** The loops over the batch, with none left if there is a single product. */
function planBatch(operands: readonly Operand[]): LoopPlan | undefined {
  if (operands[0].layout.shape.length === 2) return undefined;
  const batches = operands.map(({ layout }) => batchOf(layout));
  return batches[0].numel === 1 ? undefined : planLoops(batches[0].shape, batches);
}

/** The kernel that suits a product of a `short` factor with a `long` one, if the short one has few rows. */
function fewRowsKernel(short: Factor, long: Factor, depth: number): string | undefined {
  if (short.size >= TILE_ROWS) return undefined;
  if (long.stride === 1 && long.size >= TILE_ROWS) return "scaledRows";
  return short.depthStride === 1 && long.depthStride === 1 && depth >= 16 ? "dotProducts" : undefined;
}

function factorOf(operands: readonly Operand[], operand: 1 | 2): Factor {
  const { shape, strides } = operands[operand].layout;
  const last = shape.length - 1;
  const [kept, summed] = operand === 1 ? [last - 1, last] : [last, last - 1];
  const outShape = operands[0].layout.shape;
  const outStride = operand === 1 ? outShape[outShape.length - 1] : 1;
  return { operand, size: shape[kept], stride: strides[kept], depthStride: strides[summed], outStride };
}

/** Products that share their right operand are one product with more rows, if those are evenly spaced. */
function stackedRows(left: Factor, { sizes, strides }: LoopPlan): Factor | undefined {
  const inner = sizes.length - 1;
  const stride = left.size === 1 ? strides[1][inner] : left.stride;
  const stacks =
    strides[0][inner] === left.size * left.outStride &&
    strides[1][inner] === left.size * stride &&
    strides[2][inner] === 0;
  return stacks ? { ...left, size: left.size * sizes[inner], stride } : undefined;
}

/** The rows and columns of a block: in whole tiles, at most `widest`, and making `wanted` blocks if that pays. */
function blockShape(rows: number, columns: number, widest: number, wanted: number): [number, number] {
  let rowCuts = Math.ceil(rows / MOST_ROWS);
  let columnCuts = Math.ceil(columns / widest);
  while (rowCuts * columnCuts < wanted) {
    const [height, width] = [rows / rowCuts, columns / columnCuts];
    if (Math.max(height, width) < 2 * SHORTEST_SIDE) break;
    if (height > width) rowCuts *= 2;
    else columnCuts *= 2;
  }
  return [Math.ceil(rows / rowCuts / 8) * 8, Math.ceil(columns / columnCuts / 8) * 8];
}

function tryMatmul(operands: readonly Operand[]): boolean {
  const [out, left, right] = operands;
  const size = bytesPerElement(out.storage.dtype);
  const depth = left.layout.shape[left.layout.shape.length - 1];
  const batch = planBatch(operands);
  let [down, across] = [factorOf(operands, 1), factorOf(operands, 2)];
  const stacked = batch && stackedRows(down, batch);
  down = stacked ?? down;
  // With few columns, the transposed product has few rows.
  const { compact } = right.storage;
  if (!compact && across.size < down.size && fewRowsKernel(across, down, depth))
    [down, across] = [across, down];
  const fewRows = fewRowsKernel(down, across, depth);
  const kernel = compiledFor(fewRows ?? "gemm", out.storage.dtype);
  if (kernel === undefined || (compact && !fewRows)) return false;
  const ordered = [out, operands[down.operand], operands[across.operand]];
  const placed = placeEncoded(out, [ordered[1]], ordered[2]);
  if (placed === undefined) return false;

  const products = out.layout.numel / down.size / across.size;
  const arithmetic = (out.layout.numel * (depth + 4) * (fewRows ? FEW_ROWS_COST : PACKED_COST) * size) / 4;
  const cost = arithmetic + products * PRODUCT_COST;
  const threads = threadsForCost(cost);
  // Narrow blocks would break up the long rows that `scaledRows` streams through.
  const blocksEach = cost > LONG_PRODUCT ? 2 * TASKS_PER_THREAD : TASKS_PER_THREAD;
  const wanted = threads === 1 || fewRows === "scaledRows" ? threads : threads * blocksEach;
  const widest = (fewRows ? FEW_ROWS_ROW_BYTES : PACKED_ROW_BYTES) / size;
  const [blockRows, blockColumns] = blockShape(down.size, across.size, widest, wanted / products);

  const [rightAt, ...words] = placed;
  words.push(addressOf(out), addressOf(ordered[1]), rightAt);
  words.push(down.size, across.size, depth, down.outStride * size, across.outStride * size);
  words.push(down.stride * size, down.depthStride * size, across.depthStride * size, across.stride * size);
  words.push(blockRows, blockColumns);
  if (batch !== undefined) {
    const strides = [batch.strides[0], batch.strides[down.operand], batch.strides[across.operand]];
    for (let loop = batch.sizes.length - (stacked ? 2 : 1); loop >= 0; loop--) {
      pushLoop(words, { ...batch, strides }, loop, ordered);
    }
  }
  const blocks = products * Math.ceil(down.size / blockRows) * Math.ceil(across.size / blockColumns);
  launch(kernel, blocks, cost, words);
  return true;
}

/** Any axis of the output can be cut, but not the depth. */
function cutsOf(operands: readonly Operand[]): Cut[] {
  const [outRank, leftRank, rightRank] = operands.map(({ layout }) => layout.shape.length);
  return Array.from({ length: outRank }, (_, index) => {
    const fromEnd = index + 1;
    return [
      outRank - fromEnd,
      fromEnd === 1 ? -1 : leftRank - fromEnd,
      fromEnd === 2 ? -1 : rightRank - fromEnd,
    ];
  });
}

export function matmul(out: Operand, left: Operand, right: Operand): boolean {
  const multiplications = out.layout.numel * left.layout.shape[left.layout.shape.length - 1];
  if (multiplications < FEWEST_MULTIPLICATIONS || compiledFor("gemm", out.storage.dtype) === undefined)
    return false;
  const operands = [out, left, right];
  return tryMatmul(operands) || inPieces(operands, cutsOf(operands), tryMatmul);
}

/** Only with few rows. With more, widening a piece at a time costs little beside the arithmetic. */
export function compactProduct(
  out: Operand,
  left: Operand,
  right: Operand,
  bias: Operand | undefined,
): boolean {
  if (out.layout.numel === 0 || right.layout.numel < FEWEST_MULTIPLICATIONS) return false;
  if (!tryMatmul([out, left, right])) return false;
  if (bias) kernels.binary("add", out, out, bias);
  return true;
}
