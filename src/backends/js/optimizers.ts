import type { AdamSettings, Operand, SgdSettings } from "../kernels.js";
import { numbersOf } from "./numbers.js";

/** The gradient to descend along. Without decay, an infinite parameter must not turn it into NaN. */
function descent(grad: number, value: number, { maximize, weightDecay }: SgdSettings | AdamSettings): number {
  return (maximize ? -grad : grad) + (weightDecay === 0 ? 0 : weightDecay * value);
}

export function sgdStep(
  parameter: Operand,
  grad: Operand,
  velocity: Operand | undefined,
  settings: SgdSettings,
): void {
  const { lr, momentum, dampening, nesterov } = settings;
  const [values, grads] = [parameter, grad].map(numbersOf);
  const velocities = velocity && numbersOf(velocity);
  for (let at = 0; at < values.length; at++) {
    let change = descent(grads[at], values[at], settings);
    if (velocities !== undefined) {
      velocities[at] = velocities[at] * momentum + (1 - dampening) * change;
      change = nesterov ? change + momentum * velocities[at] : velocities[at];
    }
    values[at] -= lr * change;
  }
}

export function adamStep(
  parameter: Operand,
  grad: Operand,
  moments: readonly Operand[],
  settings: AdamSettings,
): void {
  const { beta1, beta2, eps, shrink, stepSize, rootCorrection } = settings;
  const [values, grads, means, squares, peaks = squares] = [parameter, grad, ...moments].map(numbersOf);
  for (let at = 0; at < values.length; at++) {
    const change = descent(grads[at], values[at], settings);
    means[at] += (1 - beta1) * (change - means[at]);
    squares[at] = squares[at] * beta2 + (1 - beta2) * change * change;
    peaks[at] = Math.max(peaks[at], squares[at]);
    values[at] = values[at] * shrink - (stepSize * means[at]) / (Math.sqrt(peaks[at]) / rootCorrection + eps);
  }
}
