import { isTensor, type RawTensor } from "../autograd/raw-tensor.js";
import { showText } from "../core/quote.js";
import { recordOf } from "../core/records.js";
import { checkOptions, readFlag } from "../ops/arguments.js";
import { detach, setGrad } from "../ops/gradients/gradients.js";
import { typed } from "../ops/seam.js";
import type { AnyTensor, Tensor } from "../tensor/tensor.js";
import { loadInto, type LoadReport } from "./load.js";
import { type Role, roleOf, successorOf } from "./parameter.js";
import type { SavedState, StateDict } from "./state.js";

/** Options for `loadStateDict`. */
export interface LoadStateOptions {
  /** With `false`, missing and unexpected entries are returned rather than refused. */
  readonly strict?: boolean | undefined;
  /** With `true`, the module shares the memory of each entry that has the right dtype, and holds no second copy. */
  readonly assign?: boolean | undefined;
}

/**
 * The base class of layers and models. A model is a class whose fields hold layers, `parameter`s and `buffer`s,
 * directly or in arrays, Maps and plain objects. They are named by their paths, as in PyTorch: `blocks.0.weight`.
 * Fields written with `#` cannot be seen; `private` ones can.
 *
 * @example
 * ```ts
 * class Classifier extends Module {
 *   hidden = new Linear(64, 32);
 *   output = new Linear(32, 10);
 *
 *   forward<B extends number>(x: Tensor<[B, 64]>): Tensor<[B, 10]> {
 *     return this.output.forward(this.hidden.forward(x).relu());
 *   }
 * }
 * new Classifier().forward(randn([5, 64])); // Tensor<[5, 10], "float32">
 * ```
 */
export class Module {
  /** Whether `Dropout` and `BatchNorm2d` act as in training. It starts true; set it with `train()` and `eval()`. */
  training = true;

  constructor() {
    // A subclass's fields do not exist yet, so only a proxy can see what is later assigned to them.
    return new Proxy<this>(this, {
      set: (module, key, value, receiver) =>
        Reflect.set(
          module,
          key,
          successorOf(Object.getOwnPropertyDescriptor(module, key)?.value, value),
          receiver,
        ),
    });
  }

  /**
   * Every parameter of this module and those inside it, in PyTorch's order. A tied weight appears once.
   *
   * @example
   * ```ts
   * const optimizer = new Adam(new Linear(4, 2).parameters(), { lr: 0.01 });
   * ```
   */
  parameters(): Tensor[] {
    return this.namedParameters().map(([, tensor]) => tensor);
  }

  /**
   * Like `parameters()`, each with its name. A tied weight has the first of its names.
   *
   * @example
   * ```ts
   * for (const [name, weight] of new Linear(4, 2).namedParameters()) console.log(name, weight.shape);
   * ```
   */
  namedParameters(): [name: string, parameter: Tensor][] {
    return typed(distinct(tensorsOf(this, ["parameter"])));
  }

  /**
   * Every buffer of this module and those inside it, with its name.
   *
   * @example
   * ```ts
   * new BatchNorm2d(3).namedBuffers().map(([name]) => name); // ["running_mean", "running_var", "num_batches_tracked"]
   * ```
   */
  namedBuffers(): [name: string, buffer: AnyTensor][] {
    return typed(distinct(tensorsOf(this, ["buffer"])));
  }

  /**
   * This module, named "", and every module inside it, each once.
   *
   * @example
   * ```ts
   * new Sequential(new Linear(4, 2), new ReLU()).namedModules().map(([name]) => name); // ["", "0", "1"]
   * ```
   */
  namedModules(): [name: string, module: Module][] {
    return distinct(
      Array.from(walk(this)).filter((entry): entry is [string, Module] => entry[1] instanceof Module),
    );
  }

  /**
   * Every parameter and buffer by name; a tied weight has each of its names. As in PyTorch these are views, which
   * change as training goes on: `clone()` them to keep a snapshot in memory.
   *
   * @example
   * ```ts
   * const bytes = encodeSafetensors(new Linear(4, 2).stateDict());
   * ```
   */
  stateDict(): StateDict {
    const entries = tensorsOf(this, ["parameter", "buffer"]);
    return typed(recordOf(entries.map(([name, tensor]) => [name, detach(tensor)])));
  }

  /**
   * Copies saved values into the parameters and buffers, converting their dtype unless that would change a
   * whole number or lose a fraction. A tied weight needs only one of its names. A parameter takes a compact
   * tensor as it is, and is frozen until ordinary values are loaded into it.
   *
   * @throws One error that lists every missing, unexpected or misshapen entry, before anything has changed: a
   * `ShapeError` if any is misshapen, and otherwise a `FormatError`.
   * @example
   * ```ts
   * const bytes = encodeSafetensors(new Linear(4, 2).stateDict());
   * new Linear(4, 2).loadStateDict(await loadSafetensors(bytes));
   * ```
   */
  loadStateDict(state: SavedState, options?: LoadStateOptions): LoadReport {
    checkOptions("loadStateDict", options, ["strict", "assign"]);
    const strict = readFlag("loadStateDict", "strict", options?.strict, true);
    const assign = readFlag("loadStateDict", "assign", options?.assign);
    return loadInto(tensorsOf(this, ["parameter", "buffer"]), state, { strict, assign });
  }

  /**
   * Puts this module and those inside it in training mode, or with `false` in evaluation mode.
   *
   * @example
   * ```ts
   * new Dropout(0.1).eval().train().training; // true
   * ```
   */
  train(mode: boolean = true): this {
    const training = readFlag("train", "mode", mode);
    for (const [, module] of this.namedModules()) module.training = training;
    return this;
  }

  /**
   * Puts this module and those inside it in evaluation mode. Gradients are still recorded: see `noGrad`.
   *
   * @example
   * ```ts
   * new Dropout(0.5).eval().forward(ones([3])).toArray(); // [1, 1, 1]
   * ```
   */
  eval(): this {
    return this.train(false);
  }

  /**
   * Clears the gradient of every parameter, leaving it `undefined`.
   *
   * @example
   * ```ts
   * new Linear(4, 2).zeroGrad();
   * ```
   */
  zeroGrad(): void {
    for (const [, tensor] of tensorsOf(this, ["parameter"])) setGrad(tensor, undefined);
  }
}

export function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** The objects that `holder` holds, if it is something that a model keeps layers in. */
function fieldsOf(holder: object): [string, object][] {
  let fields: [unknown, unknown][] = [];
  if (holder instanceof Map) fields = [...holder];
  else if (holder instanceof Set) fields = Object.entries([...holder]);
  else if (holder instanceof Module || Array.isArray(holder) || isPlain(holder))
    fields = Object.entries(holder);
  return fields.flatMap(([key, value]) =>
    typeof value === "object" && value !== null ? [[String(key), value]] : [],
  );
}

/** As in PyTorch, a module lists its own parameters, then its buffers, then what its children hold. */
function rank(value: object): number {
  return ["parameter", "buffer", undefined].indexOf(roleOf(value));
}

/** `holder` and everything below it, by path. A field that points back up to an ancestor is skipped. */
function* walk(holder: object, path = "", ancestors: readonly object[] = []): Generator<[string, object]> {
  if (ancestors.includes(holder)) return;
  yield [path, holder];
  if (isTensor(holder)) return;
  for (const [key, value] of fieldsOf(holder).sort(([, one], [, other]) => rank(one) - rank(other))) {
    yield* walk(value, path === "" ? key : `${path}.${key}`, [...ancestors, holder]);
  }
}

function tensorsOf(module: Module, wanted: readonly (Role | undefined)[]): [string, RawTensor][] {
  const found = new Map<string, RawTensor>();
  for (const [name, value] of walk(module)) {
    if (!wanted.includes(roleOf(value))) continue;
    if (found.has(name)) throw new Error(`Module: two tensors are named ${showText(name)}. Rename one`);
    found.set(name, typed(value));
  }
  return [...found];
}

/** Each value once, under its first name. */
function distinct<Value>(entries: readonly [string, Value][]): [string, Value][] {
  const seen = new Set<Value>();
  return entries.filter(([, value]) => !seen.has(value) && seen.add(value));
}
