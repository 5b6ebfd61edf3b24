/** Values differ from what a test expects. Shapes and dtypes that differ throw `ShapeError` and `DTypeError`. */
export class AssertionError extends Error {
  override readonly name: string = "AssertionError";
}
