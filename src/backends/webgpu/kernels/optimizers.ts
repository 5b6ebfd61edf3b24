import type { AdamSettings, Operand, SgdSettings } from "../../kernels.js";
import { type Code, queueThreads, type Shader } from "../shader.js";
import { openTape } from "../tape.js";

/** Queues an update of the variables `value` and `state0`, `state1` and so on, given the gradient as `change`. */
function queueUpdate(
  parameter: Operand,
  grad: Operand,
  state: readonly Operand[],
  { maximize, weightDecay }: SgdSettings | AdamSettings,
  write: (shader: Shader) => Code,
): void {
  const tape = openTape();
  queueThreads(parameter.layout.numel, (shader) => {
    const updated = [parameter, ...state];
    const names = ["value", ...state.map((_, position) => `state${position}`)];
    const loads = updated.map((operand, at) => `var ${names[at]} = ${shader.reads(operand)("index")};`);
    const descent = `var change = ${shader.reads(grad)("index")} * ${shader.float(maximize ? -1 : 1)};
      ${weightDecay === 0 ? "" : `change += ${shader.float(weightDecay)} * value;`}`;
    const stores = updated.map((operand, at) => shader.writesTo(operand)("index", names[at]));
    for (const operand of state) tape.resumable.add(tape.target(operand).resident);
    return [...loads, descent, write(shader), ...stores].join("\n");
  });
}

export function sgdStep(
  parameter: Operand,
  grad: Operand,
  velocity: Operand | undefined,
  settings: SgdSettings,
): void {
  const { lr, momentum, dampening, nesterov } = settings;
  queueUpdate(parameter, grad, velocity ? [velocity] : [], settings, (shader) => {
    const gathering = `state0 = state0 * ${shader.float(momentum)} + ${shader.float(1 - dampening)} * change;
      change = ${nesterov ? `change + ${shader.float(momentum)} * state0` : "state0"};`;
    return `${velocity ? gathering : ""} value -= ${shader.float(lr)} * change;`;
  });
}

export function adamStep(
  parameter: Operand,
  grad: Operand,
  moments: readonly Operand[],
  settings: AdamSettings,
): void {
  const { beta1, beta2, eps, shrink, stepSize, rootCorrection } = settings;
  const peak = `state${moments.length - 1}`;
  queueUpdate(
    parameter,
    grad,
    moments,
    settings,
    (shader) => `state0 += ${shader.float(1 - beta1)} * (change - state0);
      state1 = state1 * ${shader.float(beta2)} + ${shader.float(1 - beta2)} * change * change;
      ${peak} = larger(${peak}, state1);
      value = value * ${shader.float(shrink)} -
        ${shader.float(stepSize)} * state0 / (squareRoot(${peak}) / ${shader.float(rootCorrection)} + ${shader.float(eps)});`,
  );
}
