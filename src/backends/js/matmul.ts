// Loads a panel of the right operand's columns once, then takes its dot products with each row of the left.
import { isFloat } from "../../core/dtype.js";
import type { Operand } from "../kernels.js";
import { batchOf, forEachOffset, planLoops } from "../plan.js";
import { atLeast, type Block, BLOCK_SIZE, firstBlock, secondBlock, thirdBlock } from "./block.js";

/** About how many elements a panel holds, so that it stays in the processor's second cache. */
const PANEL_SIZE = 32_768;

/** Puts in `results` the product of `row` with each of the `width` columns of length `depth` in `panel`. */
type Dots = (results: Block, row: Block, panel: Block, depth: number, width: number) => void;

const floatDots: Dots = ({ numbers: results }, { numbers: row }, { numbers: panel }, depth, width) => {
  let column = 0;
  // Four independent sums keep the processor busy, and share each load from the row.
  for (; column + 4 <= width; column += 4) {
    let first = 0;
    let second = 0;
    let third = 0;
    let fourth = 0;
    for (let slot = 0, at = column * depth; slot < depth; slot++, at++) {
      const factor = row[slot];
      first += factor * panel[at];
      second += factor * panel[at + depth];
      third += factor * panel[at + 2 * depth];
      fourth += factor * panel[at + 3 * depth];
    }
    results[column] = first;
    results[column + 1] = second;
    results[column + 2] = third;
    results[column + 3] = fourth;
  }
  for (; column < width; column++) {
    let sum = 0;
    for (let slot = 0; slot < depth; slot++) sum += row[slot] * panel[column * depth + slot];
    results[column] = sum;
  }
};

const integerDots: Dots = ({ numbers: results }, { numbers: row }, { numbers: panel }, depth, width) => {
  for (let column = 0; column < width; column++) {
    let sum = 0;
    for (let slot = 0; slot < depth; slot++)
      sum = (sum + Math.imul(row[slot], panel[column * depth + slot])) | 0;
    results[column] = sum;
  }
};

const bigintDots: Dots = ({ bigints: results }, { bigints: row }, { bigints: panel }, depth, width) => {
  for (let column = 0; column < width; column++) {
    results[column] = 0n;
    for (let slot = 0; slot < depth; slot++) results[column] += row[slot] * panel[column * depth + slot];
  }
};

/** Below this many multiplications, loading panels costs more than it saves. */
const FEWEST_FOR_PANELS = 256;

/** One small product of floats, read where it lies. It adds in the same order as `floatDots`. */
function multiplyDirectly(out: Operand, left: Operand, right: Operand): void {
  const target = out.storage.elements();
  const leftElements = left.storage.elements();
  const rightElements = right.storage.elements();
  const { shape, strides: leftStrides, offset: leftOffset } = left.layout;
  const { strides: rightStrides, offset: rightOffset } = right.layout;
  const columns = right.layout.shape[1];
  let position = out.layout.offset;
  for (let row = 0; row < shape[0]; row++) {
    for (let column = 0; column < columns; column++) {
      let leftAt = leftOffset + row * leftStrides[0];
      let rightAt = rightOffset + column * rightStrides[1];
      let sum = 0;
      for (let slot = 0; slot < shape[1]; slot++, leftAt += leftStrides[1], rightAt += rightStrides[0]) {
        sum += Number(leftElements[leftAt]) * Number(rightElements[rightAt]);
      }
      target[position++] = sum;
    }
  }
}

export function matmul(out: Operand, left: Operand, right: Operand): void {
  if (out.layout.numel === 0) return;
  const { dtype } = out.storage;
  const isSmall =
    out.layout.shape.length === 2 && out.layout.numel * left.layout.shape[1] < FEWEST_FOR_PANELS;
  if (isSmall && isFloat(dtype)) return multiplyDirectly(out, left, right);
  const dots = isFloat(dtype) ? floatDots : dtype === "int64" ? bigintDots : integerDots;
  const [rows, depth] = left.layout.shape.slice(-2);
  const [columns] = right.layout.shape.slice(-1);
  const [leftRowStep, leftStep] = left.layout.strides.slice(-2);
  const [rightStep, rightColumnStep] = right.layout.strides.slice(-2);
  const panelWidth = Math.min(columns, BLOCK_SIZE, 4 * Math.ceil(PANEL_SIZE / 4 / depth));
  const [line, panel] = [atLeast(depth, firstBlock), atLeast(depth * panelWidth, secondBlock)];
  const [target, leftElements, rightElements] = [out, left, right].map(({ storage }) => storage.elements());
  const batches = [out, left, right].map(({ layout }) => batchOf(layout));

  forEachOffset(planLoops(batches[0].shape, batches), 0, (offsets) => {
    for (let start = 0; start < columns; start += panelWidth) {
      const width = Math.min(panelWidth, columns - start);
      for (let column = 0; column < width; column++) {
        panel.load(
          column * depth,
          depth,
          rightElements,
          offsets[2] + (start + column) * rightColumnStep,
          rightStep,
        );
      }
      for (let row = 0; row < rows; row++) {
        line.load(0, depth, leftElements, offsets[1] + row * leftRowStep, leftStep);
        dots(thirdBlock, line, panel, depth, width);
        if (dtype === "bool") thirdBlock.truthValues(width);
        thirdBlock.store(0, width, target, offsets[0] + row * columns + start, 1);
      }
    }
  });
}
