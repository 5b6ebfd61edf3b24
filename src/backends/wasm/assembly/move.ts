// Copies between strided rectangles. Strides count bytes, and negative ones wrap around.

/** Quicker than `memory.copy`, which leaves WebAssembly and copies shared memory a word at a time. */
export function copyBytes(target: usize, source: usize, bytes: usize): void {
  let at: usize = 0;
  for (; at + 16 <= bytes; at += 16) v128.store(target + at, v128.load(source + at));
  for (; at + 4 <= bytes; at += 4) store<u32>(target + at, load<u32>(source + at));
  for (; at < bytes; at++) store<u8>(target + at, load<u8>(source + at));
}

export function zeroVectors(target: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(target + at, i32x4.splat(0));
}

/** Copies a square of one vector a side, turning the source's columns into the target's rows. @inline */
function transposeSquare<Element>(target: usize, targetRow: usize, source: usize, sourceColumn: usize): void {
  const first = v128.load(source);
  const second = v128.load(source + sourceColumn);
  if (sizeof<Element>() === 8) {
    v128.store(target, i64x2.shuffle(first, second, 0, 2));
    v128.store(target + targetRow, i64x2.shuffle(first, second, 1, 3));
    return;
  }
  const third = v128.load(source + 2 * sourceColumn);
  const fourth = v128.load(source + 3 * sourceColumn);
  const upperLeft = i32x4.shuffle(first, second, 0, 4, 1, 5);
  const upperRight = i32x4.shuffle(third, fourth, 0, 4, 1, 5);
  const lowerLeft = i32x4.shuffle(first, second, 2, 6, 3, 7);
  const lowerRight = i32x4.shuffle(third, fourth, 2, 6, 3, 7);
  v128.store(target, i64x2.shuffle(upperLeft, upperRight, 0, 2));
  v128.store(target + targetRow, i64x2.shuffle(upperLeft, upperRight, 1, 3));
  v128.store(target + 2 * targetRow, i64x2.shuffle(lowerLeft, lowerRight, 0, 2));
  v128.store(target + 3 * targetRow, i64x2.shuffle(lowerLeft, lowerRight, 1, 3));
}

export function copyRectangle<Element>(
  rows: usize,
  columns: usize,
  target: usize,
  targetRow: usize,
  targetColumn: usize,
  source: usize,
  sourceRow: usize,
  sourceColumn: usize,
): void {
  const size = sizeof<Element>();
  const lanes = 16 / size;
  const isPacked = targetColumn === size;
  // What whole vectors can cover. The rest goes an element at a time.
  const vectorColumns = isPacked ? columns & ~(lanes - 1) : 0;
  let vectorRows: usize = 0;
  if (sourceColumn === size) {
    vectorRows = rows;
    for (let row: usize = 0; row < rows; row++) {
      const to = target + row * targetRow;
      const from = source + row * sourceRow;
      for (let at: usize = 0; at < vectorColumns * size; at += 16) v128.store(to + at, v128.load(from + at));
    }
  } else if (sourceColumn === 0) {
    vectorRows = rows;
    for (let row: usize = 0; row < rows; row++) {
      const to = target + row * targetRow;
      const repeated = v128.load_splat<Element>(source + row * sourceRow);
      for (let at: usize = 0; at < vectorColumns * size; at += 16) v128.store(to + at, repeated);
    }
  } else if (size >= 4 && sourceRow === size) {
    vectorRows = rows & ~(lanes - 1);
    // The inner loop follows the side whose lines lie further apart, since those are the likelier to share a
    // cache set and be evicted before a second visit.
    const followsSource = abs(<isize>sourceColumn) > abs(<isize>targetRow);
    const lines = (followsSource ? vectorColumns : vectorRows) / lanes;
    const squares = (followsSource ? vectorRows : vectorColumns) / lanes;
    const toStep = followsSource ? lanes * targetRow : 16;
    const fromStep = followsSource ? 16 : lanes * sourceColumn;
    for (let line: usize = 0; line < lines; line++) {
      let to = target + line * (followsSource ? 16 : lanes * targetRow);
      let from = source + line * (followsSource ? lanes * sourceColumn : 16);
      for (let left = squares; left > 0; left--) {
        transposeSquare<Element>(to, targetRow, from, sourceColumn);
        to += toStep;
        from += fromStep;
      }
    }
  }
  for (let row = vectorColumns === columns ? vectorRows : 0; row < rows; row++) {
    let column = row < vectorRows ? vectorColumns : 0;
    let to = target + row * targetRow + column * targetColumn;
    let from = source + row * sourceRow + column * sourceColumn;
    for (; column < columns; column++, to += targetColumn, from += sourceColumn) {
      store<Element>(to, load<Element>(from));
    }
  }
}
