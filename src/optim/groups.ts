import type { TensorLike } from "../../types/core/tensor-like.js";
import { nodeOf } from "../autograd/history.js";
import { isTensor, type RawTensor } from "../autograd/raw-tensor.js";
import { isRecord } from "../core/records.js";
import { showValue } from "../core/show.js";
import { checkOptions, expectFloats } from "../ops/arguments.js";
import type { AnyTensor } from "../tensor/tensor.js";
import type { Algorithm } from "./algorithm.js";

/** Any of an optimizer's settings. */
export type OptimizerOptions<Settings> = { readonly [Name in keyof Settings]?: Settings[Name] | undefined };

/** The tensors to optimize, or groups of them, each with settings that override the optimizer's. */
export type ParameterSource<Settings> =
  | Iterable<TensorLike>
  | Iterable<{ readonly params: Iterable<TensorLike> } & OptimizerOptions<Settings>>;

/** Parameters that share their settings. */
export type ParameterGroup<Settings> = Settings & { readonly params: readonly AnyTensor[] };

export type Group<Settings> = Settings & { readonly params: readonly RawTensor[] };

function listOf(operation: string, value: unknown): unknown[] {
  if (isTensor(value)) throw new TypeError(`${operation}: expected a list of parameters; got one tensor`);
  if (isIterable(value)) return [...value];
  throw new TypeError(
    `${operation}: expected a list of parameters, such as model.parameters(); got ${showValue(value)}`,
  );
}

function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

/** A caller's list of float tensors. */
export function readParameters(operation: string, value: unknown): RawTensor[] {
  return listOf(operation, value).map((item) => expectFloats(operation, item));
}

function isGroup(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && !isTensor(value);
}

function withoutUndefined(options: unknown): object {
  return Object.fromEntries(Object.entries(options ?? {}).filter(([, value]) => value !== undefined));
}

function checkTrainable(name: string, parameters: readonly RawTensor[]): void {
  if (parameters.length === 0) {
    throw new Error(`${name}: there are no parameters. Mark a model's own tensors with parameter(…)`);
  }
  const seen = new Set<RawTensor>();
  for (const [position, parameter] of parameters.entries()) {
    if (nodeOf(parameter)?.isLeaf === false) {
      throw new Error(`${name}: parameter ${position} is computed from others. Mark it with parameter(…)`);
    }
    if (seen.has(parameter)) throw new Error(`${name}: parameter ${position} is listed twice`);
    seen.add(parameter);
  }
}

/** A caller's parameters and options as groups whose settings are complete and checked. */
export function readGroups<Settings>(
  algorithm: Algorithm<Settings>,
  source: unknown,
  options: unknown,
): Group<Settings>[] {
  const { name, defaults } = algorithm;
  checkOptions(name, options, Object.keys(defaults));
  const items = listOf(name, source);
  const given = items.length > 0 && items.every(isGroup) ? items : [{ params: items }];
  const groups = given.map((group) => {
    checkOptions(name, group, ["params", ...Object.keys(defaults)]);
    const settings = algorithm.check({
      ...defaults,
      ...withoutUndefined(options),
      ...withoutUndefined(group),
    });
    return { ...settings, params: Object.freeze(readParameters(name, group.params)) };
  });
  checkTrainable(
    name,
    groups.flatMap(({ params }) => params),
  );
  return groups;
}
