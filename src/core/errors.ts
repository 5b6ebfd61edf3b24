/**
 * Sizes, ranks, axes, index bounds or a pattern do not fit the operation.
 *
 * @example
 * ```ts
 * const unknown: Tensor<[number]> = zeros([3]);
 * try {
 *   unknown.add(zeros([4]));
 * } catch (error) {
 *   error instanceof ShapeError; // true
 * }
 * ```
 */
export class ShapeError extends Error {
  override readonly name: string = "ShapeError";
}

/**
 * An element type, or a value given for one, does not fit the operation.
 *
 * @example
 * ```ts
 * try {
 *   tensor([Math.PI], { dtype: "int32" });
 * } catch (error) {
 *   error instanceof DTypeError; // true
 * }
 * ```
 */
export class DTypeError extends Error {
  override readonly name: string = "DTypeError";
}

/**
 * A file or table cannot be read as what it claims to be.
 *
 * @example
 * ```ts
 * try {
 *   await loadNpy(new Uint8Array(64));
 * } catch (error) {
 *   error instanceof FormatError; // true
 * }
 * ```
 */
export class FormatError extends Error {
  override readonly name: string = "FormatError";
}

/**
 * A tensor was used after `dispose()` or the end of its `scope`.
 *
 * @example
 * ```ts
 * const x = zeros([3]);
 * x.dispose();
 * try {
 *   x.sum();
 * } catch (error) {
 *   error instanceof DisposedError; // true
 * }
 * ```
 */
export class DisposedError extends Error {
  override readonly name: string = "DisposedError";
}
