// A scheduler's state as tensors by name: a version, and then counts and lists of numbers.
import { recordOf } from "../../core/records.js";
import { type StateDict, StateReader } from "../../nn/state.js";
import { tensor } from "../../ops/create/from-data.js";
import { typed } from "../../ops/seam.js";
import { toArray } from "../../ops/values/read.js";
import { checkVersion } from "../stored.js";

const VERSION = 1;

type Entries = Record<string, number | number[]>;

export function writeSchedulerState(name: string, entries: Entries): StateDict {
  const tensors = Object.entries(entries).map(
    ([key, value]) => [key, tensor(value, { dtype: "float64" })] as const,
  );
  return typed(recordOf([[`${name}.version`, tensor(BigInt(VERSION))], ...tensors]));
}

/** The entries of `model`, with the values that `state` has for them, or one error that lists every problem. */
export function readSchedulerState<Model extends Entries>(name: string, model: Model, state: unknown): Model {
  const reader = new StateReader(state);
  checkVersion(reader, name, VERSION);
  const entries = Object.entries(model).map(([key, like]) => {
    const stored = reader.read(key, Array.isArray(like) ? [like.length] : []);
    const value = stored && toArray(stored);
    // Only the best metric so far is not a count or a rate.
    const isValid = (each: unknown): boolean =>
      typeof each === "number" &&
      (key === "best"
        ? !Number.isNaN(each)
        : each >= 0 && (Array.isArray(like) || Number.isSafeInteger(each)));
    if (value !== undefined && ![value].flat().every(isValid)) reader.report(key, `cannot be ${value}`);
    return [key, value];
  });
  reader.reportUnread();
  reader.throwIfAnyProblem();
  return typed(Object.fromEntries(entries));
}
