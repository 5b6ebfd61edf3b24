import type { DType } from "../../../types/dtype.js";
import type { Layout } from "../../core/layout.js";
import type { Operand } from "../kernels.js";
import { planLoops } from "../plan.js";
import { type Block, BLOCK_SIZE, firstBlock, secondBlock, thirdBlock } from "./block.js";
import { Tile } from "./tiles.js";

/** Computes `count` results from the inputs in the three scratch blocks, and leaves them in the first. */
type Compute<Setting> = (setting: Setting, count: number, dtype: DType) => void;

/** Whether a layout that broadcasts to `numel` elements supplies them with one constant step. */
function isFlat(layout: Layout, numel: number): boolean {
  return layout.numel === 1 || (layout.isContiguous && layout.numel === numel);
}

function loadFlat(block: Block, { storage, layout }: Operand, done: number, count: number): void {
  if (typeof storage.constant === "number") {
    for (let slot = 0; slot < count; slot++) block.numbers[slot] = storage.constant;
    return;
  }
  const step = layout.numel === 1 ? 0 : 1;
  block.load(0, count, storage.elements(), layout.offset + done * step, step);
}

/** Applies `compute`, which is told the dtype of `first`, to every element of up to three inputs. */
export function mapElements<Setting>(
  compute: Compute<Setting>,
  setting: Setting,
  out: Operand,
  first: Operand,
  second?: Operand,
  third?: Operand,
): void {
  const { numel, offset, isContiguous } = out.layout;
  const flat =
    isContiguous &&
    isFlat(first.layout, numel) &&
    (second === undefined || isFlat(second.layout, numel)) &&
    (third === undefined || isFlat(third.layout, numel));
  if (!flat) {
    const operands = [out, first];
    if (second) operands.push(second);
    if (third) operands.push(third);
    mapStrided(compute, setting, operands);
    return;
  }
  // Nothing here plans or allocates, which is most of the cost for a tiny tensor.
  for (let done = 0; done < numel; done += BLOCK_SIZE) {
    const count = Math.min(BLOCK_SIZE, numel - done);
    loadFlat(firstBlock, first, done, count);
    if (second) loadFlat(secondBlock, second, done, count);
    if (third) loadFlat(thirdBlock, third, done, count);
    compute(setting, count, first.storage.dtype);
    firstBlock.store(0, count, out.storage.elements(), offset + done, 1);
  }
}

function mapStrided<Setting>(compute: Compute<Setting>, setting: Setting, operands: Operand[]): void {
  const layouts = operands.map((operand) => operand.layout);
  const elements = operands.map((operand) => operand.storage.elements());
  const { dtype } = operands[1].storage;
  const tile = new Tile(planLoops(layouts[0].shape, layouts));
  tile.sweep((count) => {
    tile.load(firstBlock, 1, elements[1]);
    if (elements.length > 2) tile.load(secondBlock, 2, elements[2]);
    if (elements.length > 3) tile.load(thirdBlock, 3, elements[3]);
    compute(setting, count, dtype);
    tile.store(firstBlock, 0, elements[0]);
  });
}
