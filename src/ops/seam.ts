// The one place where typed signatures meet the untyped operations. The signatures are true because each operation
// runs the twin of the rule in its signature, and the tests compare the two.
//
// Arguments pass through in order, and the compiler checks that the operation can take those of the signature. An
// operation takes as many as its `length` says; one with default values must state its count.
import type { TensorLike } from "../../types/core/tensor-like.js";
import { RawTensor } from "../autograd/raw-tensor.js";
import { enterOperation } from "../core/caller.js";
import { showValue } from "../core/show.js";

// oxlint-disable-next-line typescript/no-explicit-any
type Untyped = any;

/** What a typed argument is to an operation. Only its kind counts, so options and the like fit anything. */
type Raw<Value> = unknown extends Value
  ? Untyped
  : Value extends TensorLike
    ? RawTensor
    : Value extends number
      ? number
      : Value extends readonly unknown[]
        ? Untyped[]
        : Untyped;

type RawList<Values> = { [Position in keyof Values]: Raw<Values[Position]> };

/**
 * An operation that can stand behind the last overload of `Signature`, after any `Receiver`. A rule that cannot be
 * worked out without its arguments hides the signature, and then any operation will do.
 */
type Implementing<Signature, Receiver extends unknown[]> = Signature extends (
  this: Untyped,
  ...values: infer Values
) => infer Returned
  ? (
      ...values: [...Receiver, ...RawList<Values>, ...Untyped[]]
    ) => [Returned] extends [TensorLike] ? Raw<Returned> : unknown
  : (...values: [...Receiver, ...Untyped[]]) => unknown;

/**
 * How many arguments the caller may give. With "list" it is one array, and the operation has a message of its own
 * for a caller who spreads it out.
 */
type Count = number | "list";

type Operation = (...values: Untyped[]) => unknown;

/** Refuses arguments that would be ignored, such as an option that PyTorch has and we do not. */
function checkSurplus(name: string, values: readonly unknown[], count: Count): void {
  if (count === "list" && typeof values[0] === "number") return;
  const most = count === "list" ? 1 : count;
  const surplus = values.slice(most).find((value) => value !== undefined);
  if (surplus === undefined) return;
  const isOptions =
    Object.prototype.toString.call(surplus) === "[object Object]" && !(surplus instanceof RawTensor);
  const got = isOptions ? `{ ${Object.keys(surplus ?? {}).join(", ")} }` : showValue(surplus);
  const limit = most === 0 ? "no arguments" : `at most ${most} argument${most === 1 ? "" : "s"}`;
  const hint =
    typeof surplus === "number" && typeof values[0] === "number" && most === 1
      ? ". Several axes go in one array"
      : "";
  throw new TypeError(`${name}: takes ${limit}, so ${got} would be ignored${hint}`);
}

/** `tensors.map(silu)` and `tensors.reduce(matmul)` also pass a position and the collection, and are right. */
function isCallback([position, collection, ...rest]: readonly unknown[]): boolean {
  return (
    Number.isInteger(position) &&
    (collection === undefined || Symbol.iterator in Object(collection)) &&
    rest.length === 0
  );
}

/** Runs the operation behind a typed function. */
export function call<Signature = never>(
  name: string,
  operation: NoInfer<Implementing<Signature, []>>,
  values: readonly unknown[],
  count: number = (operation as Operation).length,
): Untyped {
  if (values.length > count && !isCallback(values.slice(count))) checkSurplus(name, values, count);
  const outer = enterOperation(name);
  try {
    return (operation as Operation)(...(values.length > count ? values.slice(0, count) : values));
  } finally {
    enterOperation(outer);
  }
}

/** Gives an untyped result the type that its signature promises. */
export function typed(result: unknown): Untyped {
  return result;
}

type Method<Signature> = Implementing<Signature, [self: RawTensor]>;

/** Implements each method of `Methods` by an operation that takes the receiver first. */
export function defineMethods<Methods>(operations: {
  readonly [Name in keyof Methods]-?: Method<Methods[Name]> | readonly [Method<Methods[Name]>, Count];
}): void {
  for (const key of Reflect.ownKeys(operations)) {
    const entry: Operation | [Operation, Count] = typed(operations)[key];
    const [operation, count] = Array.isArray(entry) ? entry : [entry, entry.length - 1];
    const [name, most] = [String(key), count === "list" ? 1 : count];
    const value = function (this: RawTensor, ...values: unknown[]): unknown {
      if (values.length > most) checkSurplus(name, values, count);
      const outer = enterOperation(name);
      try {
        return operation(this, ...values);
      } finally {
        enterOperation(outer);
      }
    };
    Object.defineProperty(RawTensor.prototype, key, { value, writable: true, configurable: true });
  }
}

/** Implements each read-only property of `Properties` by a function of the receiver. */
export function defineGetters<Properties>(getters: {
  readonly [Name in keyof Properties]-?: (self: RawTensor) => unknown;
}): void {
  for (const [name, getter] of Object.entries<Operation>(getters)) {
    const get = function (this: RawTensor): unknown {
      return getter(this);
    };
    Object.defineProperty(RawTensor.prototype, name, { get, configurable: true });
  }
}
