// One scale for all the values of a tensor: white nearest to zero, blue above, orange below, and grey if not finite.
import type { HeatMap, Picture } from "./messages.js";

const POSITIVE = [22, 62, 168];
const NEGATIVE = [204, 88, 16];
const WHITE = [250, 250, 252];
const GREY = [128, 128, 128];
const LEGEND_STEPS = 64;

/** The least and the greatest finite value. */
export interface Range {
  low: number;
  high: number;
}

export function paint(values: Float64Array, columns: number, { low, high }: Range): Picture {
  // Values that are all the same show their sign.
  const white = low === high ? 0 : Math.min(Math.max(0, low), high);
  const extent = Math.max(white - low, high - white);
  const pixels = new Uint8ClampedArray(4 * values.length).fill(255);
  values.forEach((value, index) => {
    const isFinite = Number.isFinite(value);
    const full = !isFinite ? GREY : value < white ? NEGATIVE : POSITIVE;
    const strength = isFinite ? Math.abs(value - white) / (extent || 1) : 1;
    for (let channel = 0; channel < 3; channel++) {
      pixels[4 * index + channel] = WHITE[channel] + (full[channel] - WHITE[channel]) * strength;
    }
  });
  return { columns, pixels };
}

/** An integer in full, and any other number to three digits of the range's width, so that the ends differ. */
function showEnd(value: number, { low, high }: Range): string {
  if (Number.isSafeInteger(value)) return String(value);
  const exponentOf = (number: number): number => Math.floor(Math.log10(Math.abs(number)));
  const digits = low === high ? 6 : 3 + Math.max(0, exponentOf(value) - exponentOf(high - low));
  return String(Number(value.toPrecision(digits)));
}

export function legendOf(range: Range): HeatMap["legend"] {
  const { low, high } = range;
  const steps = new Float64Array(LEGEND_STEPS).map((_, step) => {
    const share = step / (LEGEND_STEPS - 1);
    return low * (1 - share) + high * share;
  });
  return { low: showEnd(low, range), ramp: paint(steps, LEGEND_STEPS, range), high: showEnd(high, range) };
}
