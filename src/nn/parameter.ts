import type { Checked } from "../../types/core/fail.js";
import type { DTypeOf, TensorLike } from "../../types/core/tensor-like.js";
import type { NeedFloat } from "../../types/rules/core/dtype-needs.js";
import { withoutRecording } from "../autograd/mode.js";
import { RawTensor } from "../autograd/raw-tensor.js";
import { needFloat } from "../core/rules/dtype-needs.js";
import { keep } from "../core/scope.js";
import { expectTensor } from "../ops/arguments.js";
import { clone, contiguous } from "../ops/copy/copy.js";
import { detach, requiresGrad_ } from "../ops/gradients/gradients.js";
import { typed } from "../ops/seam.js";

export type Role = "parameter" | "buffer";

const roles = new WeakMap<object, Role>();

/** How a value was marked, if it was. */
export function roleOf(value: object): Role | undefined {
  return roles.get(value);
}

/** Marks a tensor that nobody else holds. */
export function mark(tensor: RawTensor, role: Role): RawTensor {
  roles.set(keep(tensor), role);
  return role === "parameter" && !tensor.storage.compact ? requiresGrad_(tensor) : tensor;
}

const optional = new WeakSet<object>();

/** Marks a buffer that older state lacks. Loading such state leaves it as it is. */
export function markOptional(tensor: RawTensor): RawTensor {
  optional.add(tensor);
  return tensor;
}

export function isOptional(tensor: RawTensor): boolean {
  return optional.has(tensor);
}

/** What a module's field holds once `assigned` has replaced `previous`. State never silently leaves a module. */
export function successorOf(previous: unknown, assigned: unknown): unknown {
  const isState = (value: unknown): boolean => value instanceof RawTensor && roles.has(value);
  if (!isState(previous) || isState(assigned) || !(assigned instanceof RawTensor)) return assigned;
  return mark(contiguous(assigned), "buffer");
}

function markHandle(source: RawTensor, role: Role): RawTensor {
  if (roles.get(source) === role) return source;
  // State is overwritten in place, which an expanded view would refuse.
  const isShared = source.layout.isContiguous || source.storage.compact !== undefined;
  return mark(isShared ? detach(source) : withoutRecording(() => clone(source)), role);
}

/**
 * Marks a float tensor as something to learn. In a field of a `Module` it is listed by `parameters()` and saved
 * by `stateDict()`. It requires a gradient, and no `scope` frees it.
 *
 * The result shares the memory of `initial`, unless that is not contiguous. A parameter is returned as it is.
 * A compact tensor stays compact, and is frozen: it requires no gradient.
 *
 * @example
 * ```ts
 * class Scale extends Module {
 *   gain = parameter(ones([8]));
 * }
 * Object.keys(new Scale().stateDict()); // ["gain"]
 * ```
 */
export function parameter<Initial extends TensorLike>(
  initial: Checked<NeedFloat<"parameter", DTypeOf<Initial>>, Initial>,
): Initial {
  const source = expectTensor("parameter", initial);
  needFloat("parameter", source.dtype);
  return typed(markHandle(source, "parameter"));
}

/**
 * Marks a tensor as state that is not learned, such as a running mean. In a field of a `Module` it is saved by
 * `stateDict()`, and no `scope` frees it. A tensor that is later assigned to that field becomes the buffer.
 * One in an array, a Map or a plain object must be changed in place, or replaced by another `buffer(…)`.
 *
 * @example
 * ```ts
 * class Counter extends Module {
 *   calls = buffer(zeros([], { dtype: "int64" }));
 * }
 * new Counter().calls.add_(1); // Tensor<[], "int64">
 * ```
 */
export function buffer<Initial extends TensorLike>(initial: Initial): Initial {
  return typed(markHandle(expectTensor("buffer", initial), "buffer"));
}
