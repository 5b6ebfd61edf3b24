// Reduces a tensor's last two axes to pictures. Every value is read, so that a thin line or one NaN is seen.
import type { AnyTensor } from "shapewise";
import { legendOf, paint, type Range } from "./color-scale.js";
import type { HeatMap } from "./messages.js";

const MOST_MATRICES = 12;
const LARGEST_CELL = 20;
const THINNEST_SIDE = 40;
/** A narrow window squeezes a picture to about this many pixels, and each cell needs one. */
const MOST_COLUMNS = 200;

type Values = ArrayLike<number | bigint>;

interface Summary extends Range {
  mean: number;
  finiteCount: number;
}

/** How one axis of a matrix is drawn: `span` of its `size` values go to each of its `cells`. */
interface Axis {
  size: number;
  span: number;
  cells: number;
  pixels: number;
}

function summarize(values: Values): Summary {
  let [low, high, mean, finiteCount] = [Infinity, -Infinity, 0, 0];
  for (let index = 0; index < values.length; index++) {
    const value = Number(values[index]);
    if (!Number.isFinite(value)) continue;
    low = Math.min(low, value);
    high = Math.max(high, value);
    mean += value / values.length; // a sum could overflow
    finiteCount++;
  }
  return { low, high, mean: mean * (values.length / finiteCount), finiteCount };
}

function layOut(rows: number, columns: number, count: number): [down: Axis, across: Axis] {
  const [mostHeight, mostWidth] = count > 2 ? [104, 104] : count === 2 ? [216, 216] : [320, 440];
  const pixelsPerValue = Math.min(LARGEST_CELL, mostHeight / rows, mostWidth / columns);
  const axisOf = (size: number, mostCells: number): Axis => {
    const pixels = Math.round(Math.max(size * pixelsPerValue, Math.min(size * LARGEST_CELL, THINNEST_SIDE)));
    const span = Math.ceil(size / Math.min(pixels, mostCells));
    return { size, span, cells: Math.ceil(size / span), pixels };
  };
  return [axisOf(rows, Infinity), axisOf(columns, MOST_COLUMNS)];
}

/** Each cell takes the value in it that is farthest from `mean`. One that is not finite is farthest of all. */
function pool(values: Values, start: number, down: Axis, across: Axis, mean: number): Float64Array {
  const cells = new Float64Array(down.cells * across.cells).fill(mean);
  for (let row = 0; row < down.size; row++) {
    const firstCell = Math.floor(row / down.span) * across.cells;
    for (let column = 0; column < across.size; column++) {
      const value = Number(values[start + row * across.size + column]);
      const cell = firstCell + Math.floor(column / across.span);
      if (Number.isNaN(value) || Math.abs(value - mean) > Math.abs(cells[cell] - mean)) cells[cell] = value;
    }
  }
  return cells;
}

/** For a tensor that has two axes or more, and at least one value. */
export function heatMapOf(x: AnyTensor): HeatMap {
  const values: Values = x.toTypedArray();
  const [rows, columns] = x.shape.slice(-2);
  const total = values.length / (rows * columns);
  const count = Math.min(total, MOST_MATRICES);
  const [down, across] = layOut(rows, columns, count);
  const summary = summarize(values);
  const notFinite = values.length - summary.finiteCount;
  const notes = [
    count < total && `the first ${count} of ${total} matrices`,
    down.span * across.span > 1 && `each cell shows the most extreme of ${down.span} × ${across.span} values`,
    notFinite > 0 && `grey is NaN or infinite (${notFinite} of ${values.length} values)`,
  ];
  return {
    pictures: Array.from({ length: count }, (_, index) =>
      paint(pool(values, index * rows * columns, down, across, summary.mean), across.cells, summary),
    ),
    width: across.pixels,
    height: down.pixels,
    label: `Heat map of ${rows} rows and ${columns} columns`,
    legend: summary.finiteCount > 0 ? legendOf(summary) : undefined,
    note: notes.filter(Boolean).join("; "),
  };
}
