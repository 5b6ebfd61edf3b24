// An optimizer's state as tensors by name. Users keep these files, so every version must go on loading.
//
//   Adam.version                 1; its name says which optimizer wrote the file
//   param_groups.0.lr            each setting of each group, by PyTorch's name for it
//   param_groups.0.size          how many parameters the group has
//   state.0.step                 for each parameter, counted through all the groups
//   state.0.exp_avg              each running average that the parameter has so far
import type { RawTensor } from "../autograd/raw-tensor.js";
import { copyAs } from "../autograd/unrecorded.js";
import { FormatError } from "../core/errors.js";
import { showText } from "../core/quote.js";
import { recordOf } from "../core/records.js";
import { keep } from "../core/scope.js";
import { StateReader } from "../nn/state.js";
import { tensor } from "../ops/create/create.js";
import { typed } from "../ops/seam.js";
import { item, toArray } from "../ops/values/read.js";
import type { Algorithm, Progress } from "./algorithm.js";
import type { Group } from "./groups.js";

const VERSION = 1;

function settingName(group: number, setting: string): string {
  return `param_groups.${group}.${setting.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}`;
}

export function writeState<Settings>(
  algorithm: Algorithm<Settings>,
  groups: readonly Group<Settings>[],
  progress: ReadonlyMap<RawTensor, Progress>,
): Record<string, RawTensor> {
  const entries: [string, RawTensor][] = [[`${algorithm.name}.version`, tensor(BigInt(VERSION))]];
  for (const [index, group] of groups.entries()) {
    for (const [setting, value] of Object.entries<unknown>(typed(algorithm.check(group)))) {
      const dtype = typeof value === "boolean" ? "bool" : "float64";
      entries.push([settingName(index, setting), tensor(value, { dtype })]);
    }
    entries.push([settingName(index, "size"), tensor(BigInt(group.params.length))]);
  }
  for (const [position, parameter] of groups.flatMap(({ params }) => params).entries()) {
    const { steps = 0, slots = [] } = progress.get(parameter) ?? {};
    entries.push([`state.${position}.step`, tensor(BigInt(steps))]);
    for (const [slot, values] of slots)
      entries.push([`state.${position}.${slot}`, copyAs(values, values.dtype)]);
  }
  return recordOf(entries);
}

/** Refuses state of another kind or a later version, whose other entries would only be noise in a message. */
export function checkVersion(reader: StateReader, name: string, version: number): void {
  const key = `${name}.version`;
  if (!reader.has(key)) {
    const other = reader.unread.find((entry) => entry.endsWith(".version"));
    const found = other === undefined ? `it has no ${showText(key)}` : `it has ${showText(other)}`;
    throw new FormatError(`loadStateDict: this is not the stateDict() of ${name}: ${found}`);
  }
  const stored = reader.read(key, []);
  if (stored === undefined || item(stored) === version) return;
  throw new FormatError(
    `loadStateDict: this state has version ${item(stored)}, and only version ${version} is known. Upgrade shapewise`,
  );
}

function checkGroupSize(reader: StateReader, name: string, size: number): void {
  const stored = reader.read(name, []);
  if (stored === undefined || item(stored) === size) return;
  reader.report(name, `is ${item(stored)}, but the group has ${size} parameters`);
}

function readSettings<Settings>(
  reader: StateReader,
  algorithm: Algorithm<Settings>,
  group: number,
): Settings {
  const values = Object.entries<unknown>(algorithm.defaults).map(([setting, fallback]) => {
    const stored = reader.read(settingName(group, setting), Array.isArray(fallback) ? [fallback.length] : []);
    return [setting, stored === undefined ? fallback : toArray(stored)];
  });
  try {
    return algorithm.check(Object.fromEntries(values));
  } catch (error) {
    reader.report(
      `param_groups.${group}`,
      `is refused by ${error instanceof Error ? error.message : algorithm.name}`,
    );
    return algorithm.defaults;
  }
}

/** The slots are still the caller's own tensors. */
function readProgress<Settings>(
  reader: StateReader,
  algorithm: Algorithm<Settings>,
  prefix: string,
  parameter: RawTensor,
): Progress {
  const stored = reader.read(`${prefix}.step`, []);
  const steps = stored === undefined ? 0 : Number(item(stored));
  if (!Number.isSafeInteger(steps) || steps < 0) {
    reader.report(`${prefix}.step`, `must be a whole number, 0 or more; got ${steps}`);
  }
  const slots = new Map<string, RawTensor>();
  for (const slot of algorithm.slots) {
    const name = `${prefix}.${slot}`;
    const isWanted = reader.has(name) || (steps > 0 && algorithm.requiredSlots.includes(slot));
    const values = isWanted ? reader.read(name, parameter.layout.shape) : undefined;
    if (values !== undefined) slots.set(slot, values);
  }
  return { steps, slots };
}

/** The settings of each group and the progress of each parameter, or one error that lists every problem. */
export function readState<Settings>(
  algorithm: Algorithm<Settings>,
  groups: readonly Group<Settings>[],
  state: unknown,
): { settings: Settings[]; progress: Map<RawTensor, Progress> } {
  const reader = new StateReader(state);
  checkVersion(reader, algorithm.name, VERSION);
  const settings = groups.map(({ params }, group) => {
    checkGroupSize(reader, settingName(group, "size"), params.length);
    return readSettings(reader, algorithm, group);
  });
  const progress = new Map<RawTensor, Progress>();
  for (const [position, parameter] of groups.flatMap(({ params }) => params).entries()) {
    progress.set(parameter, readProgress(reader, algorithm, `state.${position}`, parameter));
  }
  reader.reportUnread();
  reader.throwIfAnyProblem();

  for (const [{ dtype }, { slots }] of progress) {
    for (const [slot, values] of slots) slots.set(slot, keep(copyAs(values, dtype)));
  }
  return { settings, progress };
}
