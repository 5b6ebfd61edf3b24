// The one place where typed signatures meet the untyped operations of src/ops. The signatures are true
// because each operation runs the twin of the rule in its signature, and the tests compare the two.
import { RawTensor } from "../autograd/raw-tensor.js";

// oxlint-disable-next-line typescript/no-explicit-any
type Untyped = any;
type Operation = (self: RawTensor, ...rest: Untyped[]) => unknown;

/** Calls an untyped operation from a typed function. */
export function call(operation: (...values: Untyped[]) => unknown, ...values: unknown[]): Untyped {
  return operation(...values);
}

/** Gives an untyped result the type that its signature promises. */
export function typed(result: unknown): Untyped {
  return result;
}

/** Implements each method of `Methods` by an operation that takes the receiver first. */
export function defineMethods<Methods>(operations: { readonly [Name in keyof Methods]-?: Operation }): void {
  for (const name of Reflect.ownKeys(operations)) {
    const operation: Operation = typed(operations)[name];
    const value = function (this: RawTensor, ...rest: unknown[]): unknown {
      return operation(this, ...rest);
    };
    Object.defineProperty(RawTensor.prototype, name, { value, writable: true, configurable: true });
  }
}

/** Implements each read-only property of `Properties` by a function of the receiver. */
export function defineGetters<Properties>(getters: {
  readonly [Name in keyof Properties]-?: Operation;
}): void {
  for (const [name, getter] of Object.entries<Operation>(getters)) {
    const get = function (this: RawTensor): unknown {
      return getter(this);
    };
    Object.defineProperty(RawTensor.prototype, name, { get, configurable: true });
  }
}
