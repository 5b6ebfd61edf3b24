import type { Operand } from "../kernels.js";
import { planLoops } from "../plan.js";
import { firstBlock } from "./block.js";
import { Tile } from "./tiles.js";

export function checkRange(
  { storage, layout }: Operand,
  lowest: number,
  highest: number,
  refusal: (value: number | bigint) => Error,
): void {
  const elements = storage.elements();
  const { numbers, bigints } = firstBlock;
  const tile = new Tile(planLoops(layout.shape, [layout]));
  tile.sweep((count) => {
    tile.load(firstBlock, 0, elements);
    // A float64 keeps every int64 on the right side of the bounds, and is much quicker to compare.
    firstBlock.convert(count, storage.dtype, "float64");
    for (let slot = 0; slot < count; slot++) {
      if (numbers[slot] >= lowest && numbers[slot] <= highest) continue;
      tile.load(firstBlock, 0, elements);
      throw refusal(storage.dtype === "int64" ? bigints[slot] : numbers[slot]);
    }
  });
}
