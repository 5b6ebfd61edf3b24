// What a gradient rule can pass back for one input.
import type { Layout } from "../core/layout.js";
import type { RawTensor } from "./raw-tensor.js";

/** Finds a view, with no element twice, in any layout of one shape. Only a reshape can fail to. */
export type Locate = (whole: Layout) => Layout | undefined;

/** A gradient that is zero outside one view. It costs only the size of that view, so a loop over rows is linear. */
export class Region {
  constructor(
    readonly values: RawTensor,
    /** It must succeed on a row-major layout. */
    readonly locate: Locate,
  ) {}
}

/** A gradient that adds itself to a row-major total. Only a fused rule may give one, since nothing records it. */
export class Increment {
  constructor(readonly addTo: (total: RawTensor) => void) {}
}

/**
 * A tensor may still be broadcast or promoted: the backward pass sums, expands and converts it to fit. `false` and
 * `undefined` pass nothing back.
 */
export type Term = RawTensor | Region | Increment | false | undefined;
