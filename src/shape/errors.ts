/** Sizes, ranks, axes, index bounds or a pattern do not fit the operation. */
export class ShapeError extends Error {
  override readonly name: string = "ShapeError";
}

/** An element type, or a value given for one, does not fit the operation. */
export class DTypeError extends Error {
  override readonly name: string = "DTypeError";
}

/** A file or table cannot be read as what it claims to be. */
export class FormatError extends Error {
  override readonly name: string = "FormatError";
}

/** A tensor was used after `dispose()` or the end of its `scope`. */
export class DisposedError extends Error {
  override readonly name: string = "DisposedError";
}
