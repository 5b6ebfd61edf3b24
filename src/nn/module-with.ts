import { showText } from "../core/quote.js";
import { isRecord } from "../core/records.js";
import { showValue } from "../core/show.js";
import { typed } from "../ops/seam.js";
import { isPlain, Module } from "./module.js";

/** An object that would hide no member of a module. */
type Settings = object & { readonly [Name in keyof Module | "config" | "forward"]?: never };

interface Configured<Config> {
  /** The configuration that the module was built with, to pass on to the modules inside it. */
  readonly config: Config;
}

/**
 * A `Module` that is built from a configuration, and has each of its settings as a field. Those are set before the
 * fields of your class, so a layer takes one line, with no declaration and no constructor. `config` is the whole object.
 *
 * @throws A `TypeError` if the configuration is not a plain object, or a setting has the name of a method.
 * @example
 * ```ts
 * class FeedForward extends ModuleWith<Dims<"width" | "inner">> {
 *   up = new Linear(this.width, this.inner);
 *   down = new Linear(this.inner, this.width);
 *
 *   forward<B extends number>(x: Tensor<[B, Dim<"width">]>): typeof x {
 *     return this.down.forward(this.up.forward(x).relu());
 *   }
 * }
 * const model = new FeedForward(dims({ width: 8, inner: 32 }));
 * model.forward(randn([5, model.width])); // Tensor<[5, Dim<"width">], "float32">
 * ```
 */
export const ModuleWith: new <Config extends Settings>(
  config: Config,
) => Module & Configured<Config> & Readonly<Config> = /* @__PURE__ */ typed(
  class ModuleWith extends Module {
    constructor(config: unknown) {
      super();
      const owner = new.target.name;
      // An instance of a class may have getters and methods, which its type lists and a copy would lack.
      if (!isRecord(config) || !isPlain(config)) {
        throw new TypeError(`${owner}: the configuration must be a plain object; got ${showValue(config)}`);
      }
      // Only enumerable fields are searched, so a layer among the settings has one name.
      Object.defineProperty(this, "config", { value: config });
      for (const name of Object.keys(config)) {
        if (name in this) {
          throw new TypeError(`${owner}: the setting ${showText(name)} would hide a member. Rename it`);
        }
      }
      Object.assign(this, config);
    }
  },
);
