// Checking saved state before any of it is used. Modules and optimizers share this.
import type { TensorLike } from "../../types/core/tensor-like.js";
import type { Shape } from "../../types/shape.js";
import { RawTensor } from "../autograd/raw-tensor.js";
import { FormatError, ShapeError } from "../core/errors.js";
import { showText } from "../core/quote.js";
import { isRecord } from "../core/records.js";
import { sameShape } from "../core/rules/sizes.js";
import { showShape, showValue } from "../core/show.js";
import type { AnyTensor } from "../tensor/tensor.js";

/** Tensors by name, ready for `saveSafetensors`. */
export type StateDict = Record<string, AnyTensor>;

/** Tensors by name, as `stateDict()` or `loadSafetensors` gives them, or in a Map. */
export type SavedState = Readonly<Record<string, TensorLike>> | ReadonlyMap<string, TensorLike>;

/** Hands out the entries of saved state, and collects what is wrong with them so as to report it all at once. */
export class StateReader {
  readonly #entries: ReadonlyMap<string, unknown>;
  readonly #unread: Set<string>;
  readonly #problems: string[] = [];
  #isAnyMisshapen = false;

  constructor(state: unknown) {
    if (state instanceof Map) this.#entries = state;
    else if (isRecord(state) && !(state instanceof RawTensor)) this.#entries = new Map(Object.entries(state));
    else {
      const given = state instanceof Promise ? "a promise. Await it" : showValue(state);
      throw new TypeError(`loadStateDict: expected tensors by name; got ${given}`);
    }
    this.#unread = new Set(this.#entries.keys());
  }

  /** The names that nothing has asked for. */
  get unread(): string[] {
    return Array.from(this.#unread, String);
  }

  has(name: string): boolean {
    return this.#entries.has(name);
  }

  report(name: string, problem: string): void {
    this.#problems.push(`${showText(name)} ${problem}`);
  }

  /** The entry, or `undefined` after noting why it cannot be used. */
  read(name: string, shape: Shape): RawTensor | undefined {
    this.#unread.delete(name);
    const value = this.#entries.get(name);
    if (!this.has(name)) this.report(name, "is missing");
    else if (!(value instanceof RawTensor)) this.report(name, `must be a tensor; got ${showValue(value)}`);
    else if (value.isDisposed) this.report(name, "was freed by dispose() or by the end of its scope");
    else if (value.storage.isVacant) this.report(name, "was made inside skipInit, and has no values");
    else if (sameShape(value.layout.shape, shape)) return value;
    // As in PyTorch, whose early versions saved a scalar as a vector of one.
    else if (shape.length === 0 && sameShape(value.layout.shape, [1]))
      return value.withLayout(value.layout.pickAxes([]));
    else {
      this.#isAnyMisshapen = true;
      this.report(name, `must be ${showShape(shape)}; got ${showShape(value.layout.shape)}`);
    }
    return undefined;
  }

  reportUnread(): void {
    for (const name of this.unread) this.report(name, "is not expected");
  }

  throwIfAnyProblem(): void {
    if (this.#problems.length === 0) return;
    const message = ["loadStateDict: the state does not fit, so nothing was changed", ...this.#problems];
    throw new (this.#isAnyMisshapen ? ShapeError : FormatError)(message.join("\n  "));
  }
}
