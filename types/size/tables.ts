// The tables of school arithmetic. Looking a digit up is far cheaper for the compiler than counting.

export type Digit = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;

/** `Below[a]` is every digit that is less than a. */
// prettier-ignore
export type Below = [
  never, 0, 0 | 1, 0 | 1 | 2, 0 | 1 | 2 | 3, 0 | 1 | 2 | 3 | 4, 0 | 1 | 2 | 3 | 4 | 5, 0 | 1 | 2 | 3 | 4 | 5 | 6,
  0 | 1 | 2 | 3 | 4 | 5 | 6 | 7, 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8,
];

/** `Sum[a][b]` is a + b. There is a column for 10, so that `b` can include a carry. */
// prettier-ignore
export type Sum = [
  [ 0,  1,  2,  3,  4,  5,  6,  7,  8,  9, 10],
  [ 1,  2,  3,  4,  5,  6,  7,  8,  9, 10, 11],
  [ 2,  3,  4,  5,  6,  7,  8,  9, 10, 11, 12],
  [ 3,  4,  5,  6,  7,  8,  9, 10, 11, 12, 13],
  [ 4,  5,  6,  7,  8,  9, 10, 11, 12, 13, 14],
  [ 5,  6,  7,  8,  9, 10, 11, 12, 13, 14, 15],
  [ 6,  7,  8,  9, 10, 11, 12, 13, 14, 15, 16],
  [ 7,  8,  9, 10, 11, 12, 13, 14, 15, 16, 17],
  [ 8,  9, 10, 11, 12, 13, 14, 15, 16, 17, 18],
  [ 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19],
];

/** `Ones[n]` is the last digit of a sum. */
export type Ones = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** `Tens[n]` is the carry of a sum. */
export type Tens = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1];

/** `Complement[a]` is 9 - a. */
export type Complement = [9, 8, 7, 6, 5, 4, 3, 2, 1, 0];

/** `ProductOnes[a][b]` is the last digit of a × b. */
// prettier-ignore
export type ProductOnes = [
  [0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
  [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
  [0, 2, 4, 6, 8, 0, 2, 4, 6, 8],
  [0, 3, 6, 9, 2, 5, 8, 1, 4, 7],
  [0, 4, 8, 2, 6, 0, 4, 8, 2, 6],
  [0, 5, 0, 5, 0, 5, 0, 5, 0, 5],
  [0, 6, 2, 8, 4, 0, 6, 2, 8, 4],
  [0, 7, 4, 1, 8, 5, 2, 9, 6, 3],
  [0, 8, 6, 4, 2, 0, 8, 6, 4, 2],
  [0, 9, 8, 7, 6, 5, 4, 3, 2, 1],
];

/** `ProductTens[a][b]` is the carry of a × b. */
// prettier-ignore
export type ProductTens = [
  [0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
  [0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
  [0, 0, 0, 0, 0, 1, 1, 1, 1, 1],
  [0, 0, 0, 0, 1, 1, 1, 2, 2, 2],
  [0, 0, 0, 1, 1, 2, 2, 2, 3, 3],
  [0, 0, 1, 1, 2, 2, 3, 3, 4, 4],
  [0, 0, 1, 1, 2, 3, 3, 4, 4, 5],
  [0, 0, 1, 2, 2, 3, 4, 4, 5, 6],
  [0, 0, 1, 2, 3, 4, 4, 5, 6, 7],
  [0, 0, 1, 2, 3, 4, 5, 6, 7, 8],
];
