import { permute, transpose, movedim, flip, diagonal, matrixTranspose, reverseAxes } from "../../ops/axes.js";
import { defineMethods, defineGetters } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export interface AxisMethods {
  permute(...args: unknown[]): AnyTensor;
  transpose(...args: unknown[]): AnyTensor;
  movedim(...args: unknown[]): AnyTensor;
  flip(...args: unknown[]): AnyTensor;
  diagonal(...args: unknown[]): AnyTensor;
}

defineMethods<AxisMethods>({ permute, transpose, movedim, flip, diagonal });
defineGetters<{ T: unknown; mT: unknown }>({ T: reverseAxes, mT: matrixTranspose });
