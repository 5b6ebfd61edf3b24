import { withoutRecording } from "../autograd/mode.js";
import type { RawTensor } from "../autograd/raw-tensor.js";
import { copyAs } from "../autograd/unrecorded.js";
import { isFloat } from "../core/dtype.js";
import { repeatsElements } from "../core/overlap.js";
import { showText } from "../core/quote.js";
import { withTemporaries } from "../core/scope.js";
import { clone, to } from "../ops/copy/copy.js";
import { allclose, equal } from "../ops/elementwise/closeness.js";
import { isinf } from "../ops/elementwise/compare.js";
import { copy_ } from "../ops/elementwise/overwrite.js";
import { detach, requiresGrad_, setGrad } from "../ops/gradients/gradients.js";
import { narrow } from "../ops/view/parts.js";
import { isOptional, roleOf } from "./parameter.js";
import { StateReader } from "./state.js";

/** What `loadStateDict` passed over. Both lists are empty unless `strict` is false. */
export interface LoadReport {
  /** The module's entries that the state lacks, which keep their values. */
  readonly missing: string[];
  /** The state's entries that the module lacks. */
  readonly unexpected: string[];
}

/** Tied weights are a model's largest, and may be compact, so they are compared this many elements at a time. */
const COMPARED_ELEMENTS = 2 ** 20;

function areIdentical(one: RawTensor, other: RawTensor): boolean {
  const [rows = 1] = one.layout.shape;
  const half = rows >> 1;
  return withTemporaries(() => {
    if (one.numel <= COMPARED_ELEMENTS || rows === 1) {
      return allclose(one, to(other, one.dtype), { rtol: 0, atol: 0, equalNan: true });
    }
    const agree = (start: number, count: number): boolean =>
      areIdentical(narrow(one, 0, start, count), narrow(other, 0, start, count));
    return agree(0, half) && agree(half, rows - half);
  });
}

/** Whether `target` holds every one of `values`, apart from rounding to a narrower float. */
function canStore(target: RawTensor, values: RawTensor): boolean {
  if (values.dtype === target.dtype || (isFloat(target.dtype) && values.dtype !== "float64")) return true;
  return withTemporaries(() => {
    const stored = to(values, target.dtype);
    return isFloat(target.dtype) ? equal(isinf(stored), isinf(values)) : equal(stored, values);
  });
}

/** The values for one tensor. If it is tied it has several names, and any of them will do. */
function readValues(reader: StateReader, target: RawTensor, names: readonly string[]): RawTensor | undefined {
  const [first, ...others] = names.map((name) => reader.read(name, target.layout.shape));
  if (target.isDisposed) reader.report(names[0], "cannot be loaded, since the module's tensor was disposed");
  if (first !== undefined && !canStore(target, first))
    reader.report(names[0], `has values that ${target.dtype} cannot hold`);
  others.forEach((other, index) => {
    if (first === undefined || other === undefined || areIdentical(first, other)) return;
    reader.report(names[index + 1], `differs from ${showText(names[0])}, but the module ties them`);
  });
  return first;
}

/** What `target` is to stand for from now on, or `undefined` if `source` is to be copied into its own memory. */
function replacementFor(target: RawTensor, source: RawTensor, assigns: boolean): RawTensor | undefined {
  // A buffer is written to as the model runs, so it is never made compact.
  const isShareable = source.storage.compact
    ? roleOf(target) === "parameter"
    : assigns && !repeatsElements(source.layout);
  if (isShareable && source.dtype === target.dtype) return detach(source);
  return target.storage.compact || target.storage.isVacant ? copyAs(source, target.dtype) : undefined;
}

function replaceValues(target: RawTensor, replacement: RawTensor): void {
  const wasCompact = target.storage.compact !== undefined;
  target.rebind(replacement);
  if (replacement.storage.compact) {
    requiresGrad_(target, false);
    setGrad(target, undefined);
  } else if (wasCompact && roleOf(target) === "parameter") requiresGrad_(target);
}

/** Loads `state` into the named tensors: all of it, or else none. */
export function loadInto(
  targets: readonly [string, RawTensor][],
  state: unknown,
  { strict, assign }: { readonly strict: boolean; readonly assign: boolean },
): LoadReport {
  const reader = new StateReader(state);
  const namesOf = new Map<RawTensor, string[]>();
  for (const [name, target] of targets) namesOf.set(target, [...(namesOf.get(target) ?? []), name]);

  const load = (): LoadReport => {
    const missing: string[] = [];
    const sources = new Map<RawTensor, RawTensor>();
    for (const [target, names] of namesOf) {
      const given = names.filter((name) => reader.has(name));
      if (given.length === 0 && !isOptional(target)) missing.push(...names);
      const source = given.length === 0 ? undefined : readValues(reader, target, given);
      if (source !== undefined) sources.set(target, source);
    }
    if (strict) {
      for (const name of missing) reader.report(name, "is missing");
      reader.reportUnread();
    }
    reader.throwIfAnyProblem();

    // State that is a view of the module's own tensors must be read before any of them changes.
    const written = new Set(Array.from(sources.keys(), (target) => target.storage));
    const changes = Array.from(sources, ([target, given]) => {
      const source = written.has(given.storage) && !given.storage.compact ? clone(given) : given;
      const replacement = replacementFor(target, source, assign);
      if (replacement) return () => replaceValues(target, replacement);
      // Outside a run, a tensor that is on the GPU cannot be used. That must throw before anything has changed.
      for (const each of [target, source]) if (each.storage.replica?.isAhead) clone(each);
      const values = detach(source);
      return () => copy_(target, values);
    });
    for (const change of changes) change();
    return { missing, unexpected: reader.unread };
  };
  return withoutRecording(() => withTemporaries(load));
}
