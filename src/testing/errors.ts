/**
 * Values differ from what a test expects. Shapes and dtypes that differ throw `ShapeError` and `DTypeError`.
 *
 * @example
 * ```ts
 * try {
 *   assertClose(ones([2]), [1, 2]);
 * } catch (error) {
 *   if (!(error instanceof AssertionError)) throw error;
 * }
 * ```
 */
export class AssertionError extends Error {
  override readonly name: string = "AssertionError";
}
