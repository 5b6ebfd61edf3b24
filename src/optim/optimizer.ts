import { peekGrad } from "../autograd/history.js";
import type { RawTensor } from "../autograd/raw-tensor.js";
import { keep } from "../core/scope.js";
import type { SavedState, StateDict } from "../nn/state.js";
import { expectAmount } from "../ops/arguments.js";
import { zeros } from "../ops/create/create.js";
import { checkWritable } from "../ops/elementwise/write.js";
import { setGrad } from "../ops/gradients/gradients.js";
import { typed } from "../ops/seam.js";
import type { Algorithm, BaseSettings, Progress } from "./algorithm.js";
import { type Group, type ParameterGroup, type ParameterSource, readGroups } from "./groups.js";
import { readState, writeState } from "./stored.js";

/**
 * What the optimizers share. Their state survives every `scope`.
 *
 * @example
 * ```ts
 * function descend(optimizer: Optimizer, loss: Tensor<[]>): void {
 *   optimizer.zeroGrad();
 *   loss.backward();
 *   optimizer.step();
 * }
 * const weight = parameter(ones([2]));
 * descend(new SGD([weight], { lr: 0.25 }), weight.square().sum());
 * weight.toArray(); // [0.5, 0.5]
 * ```
 */
export class Optimizer<Settings extends BaseSettings = BaseSettings> {
  /**
   * The parameters, in groups, with the settings of each. A change to a setting holds from the next step.
   *
   * @example
   * ```ts
   * const optimizer = new SGD(new Linear(4, 2).parameters(), { lr: 0.1 });
   * optimizer.paramGroups[0].momentum = 0.9;
   * ```
   */
  readonly paramGroups: readonly [ParameterGroup<Settings>, ...ParameterGroup<Settings>[]];
  readonly #algorithm: Algorithm<Settings>;
  #hasWarned = false;
  #progress = new Map<RawTensor, Progress>();

  protected constructor(
    algorithm: Algorithm<Settings>,
    parameters: ParameterSource<Settings>,
    options: unknown,
  ) {
    this.#algorithm = algorithm;
    this.paramGroups = typed(Object.freeze(readGroups(algorithm, parameters, options)));
  }

  /**
   * The learning rate of the first group. Assigning to it gives every group that rate, and warns once if theirs
   * differed: `scaleLr` keeps them apart.
   *
   * @example
   * ```ts
   * const optimizer = new Adam(new Linear(4, 2).parameters());
   * optimizer.lr = 0.01;
   * ```
   */
  get lr(): number {
    return this.#groups[0].lr;
  }

  set lr(lr: number) {
    const { name } = this.#algorithm;
    expectAmount(name, "lr", lr);
    const rates = new Set(this.#groups.map((group) => group.lr));
    if (rates.size > 1 && !this.#hasWarned) {
      this.#hasWarned = true;
      console.warn(
        `${name}: assigning lr gives ${lr} to groups whose rates were ${[...rates].join(", ")}. ` +
          "To keep them apart, use scaleLr(factor) or paramGroups[i].lr",
      );
    }
    for (const group of this.#groups) group.lr = lr;
  }

  /**
   * Multiplies the learning rate of every group by `factor`.
   *
   * @example
   * ```ts
   * const optimizer = new Adam(new Linear(4, 2).parameters(), { lr: 0.01 });
   * optimizer.scaleLr(0.5);
   * optimizer.lr; // 0.005
   * ```
   */
  scaleLr(factor: number): void {
    expectAmount("scaleLr", "the factor", factor);
    for (const group of this.#groups) group.lr *= factor;
  }

  get #groups(): readonly Group<Settings>[] {
    return typed(this.paramGroups);
  }

  /**
   * Updates each parameter that has a gradient, in place.
   *
   * @example
   * ```ts
   * const model = new Linear(4, 1);
   * const optimizer = new SGD(model.parameters(), { lr: 0.1 });
   * optimizer.zeroGrad();
   * mseLoss(model.forward(randn([8, 4])), zeros([8, 1])).backward();
   * optimizer.step();
   * ```
   */
  step(): void {
    // Whatever can fail comes first, so that a step is taken by all the parameters or by none.
    const updates = this.#groups.flatMap((group) => {
      const settings = this.#algorithm.check(group);
      return group.params.flatMap((parameter) => {
        void parameter.storage; // throws if it was disposed
        const grad = peekGrad(parameter);
        if (grad === undefined) return [];
        checkWritable("step", parameter);
        return [{ parameter, grad, settings }];
      });
    });
    for (const { parameter, grad, settings } of updates) {
      const progress = this.#progress.get(parameter) ?? { steps: 0, slots: new Map() };
      this.#progress.set(parameter, progress);
      const slot = (name: string): RawTensor => {
        const values =
          progress.slots.get(name) ?? keep(zeros(parameter.layout.shape, { dtype: parameter.dtype }));
        progress.slots.set(name, values);
        return values;
      };
      const step = { parameter, grad, number: progress.steps + 1, isNew: progress.slots.size === 0, slot };
      this.#algorithm.update(step, settings);
      progress.steps++;
    }
  }

  /**
   * Clears the gradient of every parameter, leaving it `undefined`. Otherwise each `backward()` adds to it.
   *
   * @example
   * ```ts
   * new Adam(new Linear(4, 2).parameters()).zeroGrad();
   * ```
   */
  zeroGrad(): void {
    for (const { params } of this.#groups) for (const parameter of params) setGrad(parameter, undefined);
  }

  /**
   * A copy of the settings, step counts and running averages, as tensors by name for `saveSafetensors`.
   * Parameters are known by their position. Later versions of shapewise will load it.
   *
   * @example
   * ```ts
   * const bytes = encodeSafetensors(new Adam(new Linear(4, 2).parameters()).stateDict());
   * ```
   */
  stateDict(): StateDict {
    return typed(writeState(this.#algorithm, this.#groups, this.#progress));
  }

  /**
   * Resumes from the `stateDict()` of the same kind of optimizer over parameters of the same shapes. As in
   * PyTorch, that restores the settings too, the learning rate among them.
   *
   * @throws One error that lists every problem, before anything has changed.
   * @example
   * ```ts
   * const model = new Linear(4, 2);
   * const bytes = encodeSafetensors(new Adam(model.parameters(), { lr: 0.01 }).stateDict());
   * new Adam(model.parameters()).loadStateDict(await loadSafetensors(bytes));
   * ```
   */
  loadStateDict(state: SavedState): void {
    const { settings, progress } = readState(this.#algorithm, this.#groups, state);
    this.#groups.forEach((group, index) => Object.assign(group, settings[index]));
    for (const { slots } of this.#progress.values()) for (const values of slots.values()) values.dispose();
    this.#progress = progress;
  }
}
