import { RawTensor } from "../../autograd/raw-tensor.js";
import {
  backward,
  detach,
  lendGrad,
  requiresGrad,
  requiresGrad_,
  retainGrad,
  setGrad,
} from "../../ops/gradients.js";
import { defineGetters, defineMethods } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

interface GradientCalls {
  requiresGrad_(required?: boolean): this;
  retainGrad(): this;
  detach(): this;
  backward(seed?: AnyTensor, options?: { retainGraph?: boolean }): void;
}

export interface GradientMethods extends GradientCalls {
  readonly requiresGrad: boolean;
  grad: this | undefined;
}

defineMethods<GradientCalls>({ requiresGrad_, retainGrad, detach, backward });
defineGetters<Pick<GradientMethods, "requiresGrad">>({ requiresGrad });
Object.defineProperty(RawTensor.prototype, "grad", {
  get(this: RawTensor): unknown {
    return lendGrad(this);
  },
  set(this: RawTensor, value: unknown): void {
    setGrad(this, value);
  },
  configurable: true,
});
