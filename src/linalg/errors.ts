/**
 * A matrix is singular, not positive definite or not finite, where the operation needs otherwise.
 *
 * @example
 * ```ts
 * try {
 *   inv(zeros([2, 2]));
 * } catch (error) {
 *   error instanceof LinAlgError; // true
 * }
 * ```
 */
export class LinAlgError extends Error {
  override readonly name: string = "LinAlgError";
}
