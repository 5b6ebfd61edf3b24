// Chooses the tiles in which assembly/tiles.ts walks the operands of an elementwise kernel.
import { bytesPerElement } from "../../core/dtype.js";
import type { Operand } from "../kernels.js";
import { type LoopPlan, planLoops } from "../plan.js";
import { addressOf, findKernel, launch, place, pushLoop } from "./launch.js";
import { inPieces } from "./pieces.js";

/** Stands for a loop where the input is only to be copied. */
export const PLAIN_COPY = -1;

const TILE_ELEMENTS = 4096;
/** Contiguous operands need no scratch space, so their tiles can be longer. */
const RUN_ELEMENTS = 16384;
/** A row this long is worth a tile to itself, which spares it the trip through scratch space. */
const LONG_ROW = 512;
const TRANSPOSED_COLUMNS = 64;
/** Rough nanoseconds for an element: of a simple operation, and extra for reading it across the grain. */
export const SIMPLE_COST = 0.15;
const TRANSPOSED_COST = 0.3;

let mapTiles: number | undefined;

/** The loop along which some input runs while the innermost one cuts across it, or -1. */
function transposedLoop({ sizes, strides }: LoopPlan): number {
  const inner = sizes.length - 1;
  for (let operand = 1; operand < strides.length; operand++) {
    if (Math.abs(strides[operand][inner]) > 1 && strides[operand].includes(1))
      return strides[operand].indexOf(1);
  }
  return -1;
}

/** The loop outside the innermost, or the longest if the two together would make a tiny tile. */
function rowLoopOf({ sizes }: LoopPlan): number {
  const inner = sizes.length - 1;
  if (inner < 2 || sizes[inner] * sizes[inner - 1] >= 64) return inner - 1;
  return sizes.indexOf(Math.max(...sizes.slice(0, inner)));
}

function launchStrided(kernel: number, loop: number, cost: number, operands: readonly Operand[]): void {
  const { shape, numel } = operands[0].layout;
  const plan = planLoops(
    shape,
    operands.map((operand) => operand.layout),
  );
  const inner = plan.sizes.length - 1;
  const across = transposedLoop(plan);
  const rowLoop = across >= 0 ? across : rowLoopOf(plan);
  const rows = plan.sizes[rowLoop] ?? 1;
  const columns = plan.sizes[inner];
  const widest = across >= 0 ? Math.max(TRANSPOSED_COLUMNS, (TILE_ELEMENTS / rows) & ~3) : TILE_ELEMENTS;
  const tileColumns = Math.min(columns, widest);
  const tileRows = across < 0 && columns >= LONG_ROW ? 1 : Math.floor(TILE_ELEMENTS / tileColumns);

  const words = [loop, operands.length, rows, columns, tileRows, tileColumns];
  operands.forEach((operand, index) => {
    const size = bytesPerElement(operand.storage.dtype);
    const strides = plan.strides[index];
    words.push(addressOf(operand), size, (strides[rowLoop] ?? 0) * size, strides[inner] * size);
  });
  for (let outer = inner - 1; outer >= 0; outer--)
    if (outer !== rowLoop) pushLoop(words, plan, outer, operands);
  const tiles = (numel / rows / columns) * Math.ceil(rows / tileRows) * Math.ceil(columns / tileColumns);
  launch(kernel, tiles, numel * (across >= 0 ? cost + TRANSPOSED_COST : cost), words);
}

/** Runs `loop` over operands that fit in the arena together, the output first. Tells whether they did. */
export function tryMap(loop: number, cost: number, operands: readonly Operand[]): boolean {
  mapTiles ??= findKernel("mapTiles");
  if (mapTiles === undefined || !place([operands[0]], operands.slice(1))) return false;
  const { numel } = operands[0].layout;
  const words = [loop, operands.length, 1, numel, 1, RUN_ELEMENTS];
  for (const operand of operands) {
    const { layout } = operand;
    if (layout.numel !== 1 && !(layout.isContiguous && layout.numel === numel)) {
      launchStrided(mapTiles, loop, cost, operands);
      return true;
    }
    const size = bytesPerElement(operand.storage.dtype);
    words.push(addressOf(operand), size, 0, layout.numel === 1 ? 0 : size);
  }
  launch(mapTiles, Math.ceil(numel / RUN_ELEMENTS), numel * cost, words);
  return true;
}

/**
 * Runs a compiled elementwise `loop`, of about `cost` nanoseconds an element, over an output and up to three
 * inputs of any size and layout. Tells whether it could; if not, nothing has been written.
 */
export function mapWith(loop: number | undefined, cost: number, operands: readonly Operand[]): boolean {
  if (loop === undefined) return false;
  if (tryMap(loop, cost, operands)) return true;
  const { shape } = operands[0].layout;
  const cuts = shape.map((_, axis) =>
    operands.map(({ layout }) => axis - shape.length + layout.shape.length),
  );
  return inPieces(operands, cuts, (piece) => tryMap(loop, cost, piece));
}
