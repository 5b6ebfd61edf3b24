/** The sizes of a tensor's axes. Written bare, it is a shape of unknown rank. */
export type Shape = readonly number[];
