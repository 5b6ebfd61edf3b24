// One step of each kind of recurrent network, with PyTorch's weights and its order of gates.
import type { FloatDType } from "../../types/dtype.js";
import type { Shape } from "../../types/shape.js";
import { isTensor, type RawTensor } from "../autograd/raw-tensor.js";
import { isRecord } from "../core/records.js";
import { checkShape } from "../core/rules/sizes.js";
import { checkOptions, readChoice } from "../ops/arguments.js";
import { zeros } from "../ops/create/create.js";
import { add, mul, sub } from "../ops/elementwise/arithmetic.js";
import { relu, sigmoid, tanh } from "../ops/elementwise/unary.js";
import { linear } from "../ops/network/linear.js";
import { typed } from "../ops/seam.js";
import { chunk } from "../ops/view/parts.js";
import { uniformParameter } from "./initialise.js";
import { expectInput, guardParameters } from "./layers/common.js";
import { checkCompanion } from "./rules/attention.js";

/** The hidden values, and then an LSTM's cell. */
export type State = readonly RawTensor[];

export interface Recurrence {
  readonly gates: number;
  readonly stateNames: readonly string[];
  /** Takes the input and the hidden values after their projections to the gates. */
  next(fromInput: RawTensor, fromHidden: RawTensor, state: State): State;
}

export function elman(layer: string, nonlinearity: unknown): Recurrence {
  const activate = readChoice(layer, "nonlinearity", nonlinearity, ["tanh", "relu"]) === "tanh" ? tanh : relu;
  return {
    gates: 1,
    stateNames: ["hidden"],
    next: (fromInput, fromHidden) => [activate(add(fromInput, fromHidden))],
  };
}

export const GATED: Recurrence = {
  gates: 3,
  stateNames: ["hidden"],
  next(fromInput, fromHidden, [hidden]) {
    const [own, carried] = [chunk(fromInput, 3, -1), chunk(fromHidden, 3, -1)];
    const [reset, update] = [0, 1].map((gate) => sigmoid(add(own[gate], carried[gate])));
    const candidate = tanh(add(own[2], mul(reset, carried[2])));
    return [add(candidate, mul(update, sub(hidden, candidate)))];
  },
};

export const LONG_SHORT_TERM: Recurrence = {
  gates: 4,
  stateNames: ["hidden", "cell"],
  next(fromInput, fromHidden, [, cell]) {
    const [admit, forget, candidate, reveal] = chunk(add(fromInput, fromHidden), 4, -1);
    const nextCell = add(mul(sigmoid(forget), cell), mul(sigmoid(admit), tanh(candidate)));
    return [mul(sigmoid(reveal), tanh(nextCell)), nextCell];
  },
};

/** What the weights of one direction of one level are made from. */
export interface Blueprint {
  readonly name: string;
  readonly recurrence: Recurrence;
  readonly hiddenSize: number;
  readonly hasBias: boolean;
  readonly dtype: FloatDType;
}

/** Gives `layer` the fields `weight_ih`, `weight_hh`, `bias_ih` and `bias_hh`, each followed by `suffix`. */
export function addWeights(layer: object, blueprint: Blueprint, inputSize: number, suffix: string): void {
  const { name, recurrence, hiddenSize, hasBias, dtype } = blueprint;
  const rows = recurrence.gates * hiddenSize;
  const weights = { weight_ih: [rows, inputSize], weight_hh: [rows, hiddenSize] };
  const fields: Record<string, RawTensor> = typed(layer);
  for (const [field, shape] of Object.entries(
    hasBias ? { ...weights, bias_ih: [rows], bias_hh: [rows] } : weights,
  )) {
    fields[field + suffix] = uniformParameter(checkShape(name, shape), 1 / Math.sqrt(hiddenSize), dtype);
    guardParameters(name, fields, field + suffix);
  }
}

/** `values` times the weights from the input (`"ih"`) or from the hidden values (`"hh"`) that `addWeights` made. */
export function toGates(layer: object, source: "ih" | "hh", suffix: string, values: RawTensor): RawTensor {
  return linear(
    values,
    Reflect.get(layer, `weight_${source}${suffix}`),
    Reflect.get(layer, `bias_${source}${suffix}`),
  );
}

/** The state to start from, as a caller gives it; zeros by default. */
export function startingState({ name, recurrence, dtype }: Blueprint, given: unknown, shape: Shape): State {
  const { stateNames } = recurrence;
  if (given === undefined) return stateNames.map(() => zeros(shape, { dtype }));
  const parts = isTensor(given) ? { hidden: given } : given;
  if (!isRecord(parts) || stateNames.some((part) => parts[part] === undefined))
    throw new TypeError(`${name}: the state to start from must be { ${stateNames.join(", ")} }`);
  // The result of one call can start the next.
  checkOptions(name, parts, [...stateNames, "output"]);
  return stateNames.map((part) => {
    const values = expectInput(name, parts[part], { dtype });
    checkCompanion(name, part, values.layout.shape, shape);
    return values;
  });
}
