// Questions that always get an answer, even about a type parameter.
//
// `Batch extends 1 ? Yes : No` stays unresolved inside a generic function, and every rule built on it
// would then reject correct code. The types here answer "provably yes" or "no" instead. They rest on how
// the compiler infers, so they live in this one file, and test/types/probe.test-d.ts runs on every compiler.

/** Hides a type parameter in an object type, which the compiler does not wait for. */
export interface Wrap<out Value> {
  readonly value: Value;
}

/**
 * `Wrap<Value>`, held back until `Gate` is no longer a type parameter.
 *
 * A question that never waits would be answered once, where it is declared, about the declaration's own
 * type parameters. So each question names a gate: a type that is a parameter in the declaration, and is
 * an object type at every call. In a method that is the receiver.
 */
export type Gated<Value, Gate> = Gate extends unknown ? Wrap<Value> : never;

interface Unproven {
  readonly unproven: true;
}

/**
 * Whether the wrapped type is assignable to `Target` whatever its type parameters stand for.
 *
 * The `Wrap<any>` arm makes the outer test succeed at once. `Found` is then the wrapped type if that
 * meets the constraint, and otherwise falls back to the constraint itself, which contains `Unproven`.
 */
export type Provably<Wrapped, Target> = Wrapped extends
  | (infer Found extends Wrap<Target> | Unproven)
  | Wrap<any>
  ? Unproven extends Found
    ? false
    : true
  : never;

/** Whether two types are assignable to each other whatever their type parameters stand for. */
export type ProvablySame<Left, Right, Gate> =
  Provably<Gated<Left, Gate>, Right> extends true ? Provably<Gated<Right, Gate>, Left> : false;

/**
 * Whether two types are one and the same. `ProvablySame` is cheaper, but takes `Config["a"]` for `Config["b"]`, since
 * the compiler lets any number be assigned to either.
 */
export type Identical<Left, Right, Gate> =
  Provably<Gated<Left, Gate>, Right> extends true
    ? Provably<Gated<<Probe>() => Probe extends Left ? 1 : 2, Gate>, <Probe>() => Probe extends Right ? 1 : 2>
    : false;

/** `true` at once for a known type; unresolved, so that nothing is assignable to it, for a generic one. */
type TrueOnceKnown<Value> = [Value] extends [infer _Known] ? true : never;

/**
 * Whether an ordinary conditional type can examine `Value`. It can for `3`, `number` and
 * `[Batch, 3]`, but not for `Batch` or `[...Lead, 3]`.
 */
export type IsSettled<Value, Gate> = Provably<Gated<true, Gate>, TrueOnceKnown<Value>>;

/** `Value`, or `Fallback` if it is a type parameter. For options and strings that a rule examines. */
export type Settled<Value, Fallback, Gate> = IsSettled<Value, Gate> extends true ? Value : Fallback;

type Conditional<Tested> = Tested extends never ? never : never;

/** For a wrapped conditional type that is unresolved, the type that it tests, wrapped. Otherwise `Wrap<unknown>`. */
export type TestedBy<Wrapped> = Wrapped extends Wrap<Conditional<infer Tested>> | Wrap<any>
  ? Wrap<Tested>
  : never;

/** For settled types only. */
export type IsAny<Value> = 0 extends 1 & Value ? true : false;

/** For settled types only. */
export type IsUnion<Value, Whole = Value> = Value extends unknown
  ? [Whole] extends [Value]
    ? false
    : true
  : never;

/** `IsUnion` for members that may hold type parameters, such as boxed sizes. */
export type HasSeveral<Boxed, Whole = Boxed> = Boxed extends unknown
  ? ProvablySame<Boxed, Whole, Boxed> extends true
    ? false
    : true
  : never;

/**
 * A tuple of results that are worked out now. The elements of `[Rule<A>, Rule<B>]` written in place are
 * worked out lazily, and again with every type parameter erased when the tuple is tested, which stalls.
 */
export type Pair<First, Second> = [First, Second];
export type Triple<First, Second, Third> = [First, Second, Third];
