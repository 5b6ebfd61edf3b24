// Draws matrices on one colour scale: blue above zero, orange below, and grey for what is not finite.
import { element } from "./dom.js";
import type { Planes } from "./messages.js";

const POSITIVE = [22, 62, 168];
const NEGATIVE = [204, 88, 16];
const ZERO = [250, 250, 252];
const NOT_FINITE = [128, 128, 128];
const LARGEST_CELL = 20;
const LEGEND_STEPS = 64;

function colorOf(value: number, extent: number): number[] {
  if (!Number.isFinite(value)) return NOT_FINITE;
  const strength = extent === 0 ? 0 : Math.abs(value) / extent;
  return (value < 0 ? NEGATIVE : POSITIVE).map(
    (full, channel) => ZERO[channel] + (full - ZERO[channel]) * strength,
  );
}

function paint(values: Float64Array, columns: number, extent: number): HTMLCanvasElement {
  const image = new ImageData(columns, values.length / columns);
  values.forEach((value, index) => image.data.set([...colorOf(value, extent), 255], 4 * index));
  const canvas = Object.assign(element("canvas", ""), { width: image.width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

const showNumber = (value: number): string => String(Number(value.toPrecision(3)));

export function heatMap({ count, rows, columns, values, note }: Planes): HTMLElement {
  const finite = values.filter(Number.isFinite);
  const low = finite.reduce((least, value) => Math.min(least, value), finite[0] ?? 0);
  const high = finite.reduce((most, value) => Math.max(most, value), finite[0] ?? 0);
  const extent = Math.max(-low, high);
  const [width, height] = count > 2 ? [104, 104] : count === 2 ? [216, 216] : [440, 240];
  const cell = Math.min(LARGEST_CELL, width / columns, height / rows);

  const planes = Array.from({ length: count }, (_, index) => {
    const canvas = paint(
      values.subarray(index * rows * columns, (index + 1) * rows * columns),
      columns,
      extent,
    );
    canvas.style.width = `${Math.max(cell * columns, 8)}px`;
    canvas.style.height = `${Math.max(cell * rows, 8)}px`;
    canvas.role = "img";
    canvas.ariaLabel = `Heat map of ${rows} rows and ${columns} columns`;
    return canvas;
  });
  const ramp = new Float64Array(LEGEND_STEPS).map(
    (_, step) => low + ((high - low) * step) / (LEGEND_STEPS - 1),
  );
  const notes = [note, finite.length < values.length && "grey is NaN or infinite"].filter(Boolean).join(", ");
  const legend = [
    showNumber(low),
    paint(ramp, LEGEND_STEPS, extent),
    showNumber(high),
    element("span", "", notes),
  ];
  return element(
    "figure",
    "heat-map",
    element("div", "planes", ...planes),
    element("figcaption", "", ...legend),
  );
}
