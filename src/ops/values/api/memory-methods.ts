/// <reference lib="esnext.disposable" preserve="true" />
import { RawTensor } from "../../../autograd/raw-tensor.js";

export interface MemoryMethods {
  /**
   * Frees this tensor now, rather than when the garbage collector finds it. Never required. It ends one handle:
   * a view and its base outlive each other, and a gradient graph keeps the values that it needs. Using the
   * tensor afterwards throws `DisposedError`; disposing it again does nothing.
   *
   * @example
   * ```ts
   * const image = zeros([3, 224, 224]);
   * const red = image.select(0, 0);
   * image.dispose();
   * red.sum(); // Tensor<[], "float32">
   * ```
   */
  dispose(): void;

  /**
   * Does what `dispose()` does, so that `using` frees a tensor at the end of its block.
   *
   * @example
   * ```ts
   * using activations = randn([64, 768]);
   * activations.mean().item();
   * ```
   */
  [Symbol.dispose](): void;

  /**
   * Whether `dispose()` or the end of a `scope` has freed this tensor.
   *
   * @example
   * ```ts
   * const x = ones([2]);
   * x.dispose();
   * x.isDisposed; // true
   * ```
   */
  readonly isDisposed: boolean;
}

// Compilers that lower `using` fall back on this registered symbol where the engine has none of its own.
Object.defineProperty(RawTensor.prototype, Symbol.dispose ?? Symbol.for("Symbol.dispose"), {
  value(this: RawTensor): void {
    this.dispose();
  },
  writable: true,
  configurable: true,
});
