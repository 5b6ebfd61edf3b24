/** The sizes of a tensor's axes. Written bare, it is a shape of unknown rank. */
export type Shape = readonly number[];

/** `Readonly<Sizes>`, except that it is still an array when `Sizes` is `any`. */
export type FrozenShape<Sizes extends Shape> = { readonly [Axis in keyof Sizes]: Sizes[Axis] };
