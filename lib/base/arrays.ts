/** A table of numbers, stored row after row. */
export interface Matrix {
  /** How many rows. */
  rows: number;
  /** How many numbers each row has. */
  columns: number;
  /** Cell `(r, c)` is at `r * columns + c`. */
  data: Float32Array;
}

/** A zeroed typed array that workers see without a copy. */
export function sharedArray<T>(
  kind: { new (buffer: SharedArrayBuffer): T; BYTES_PER_ELEMENT: number },
  length: number,
): T {
  return new kind(new SharedArrayBuffer(length * kind.BYTES_PER_ELEMENT));
}

/** 0, 1, ..., `count - 1`. */
export function indices(count: number): Int32Array {
  const result = new Int32Array(count);
  for (let i = 0; i < count; i++) result[i] = i;
  return result;
}

/** Views of a list in order, each of `size` items but the last. */
export function batchesOf(all: Int32Array, size: number): Int32Array[] {
  return Array.from(
    { length: Math.ceil(all.length / size) || 0 },
    (_, i) => all.subarray(i * size, (i + 1) * size),
  );
}

/** How many of some ascending numbers are below `limit`, by binary search. */
export function countBelow(sorted: ArrayLike<number>, limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** From this many words in a row on, a call to copy it costs less than a loop. */
const LONG_ROW = 96;

/** The given rows of a table of `width` numbers a row, in the given order. */
export function takeRows<T extends Float32Array | Float64Array | Int32Array>(
  data: T,
  rows: ArrayLike<number>,
  width = 1,
): T {
  const taken = new (data.constructor as new (length: number) => T)(rows.length * width);
  // Copied as 32-bit words, so that the loop meets one kind of array and is compiled for it.
  const words = (array: T) => new Int32Array(array.buffer, array.byteOffset, array.byteLength / 4);
  const listed = rows instanceof Int32Array ? rows : new Int32Array(rows);
  copyRows(words(data), words(taken), listed, width * data.BYTES_PER_ELEMENT / 4);
  return taken;
}

function copyRows(from: Int32Array, to: Int32Array, rows: Int32Array, width: number): void {
  if (width === 1) { for (let r = 0; r < rows.length; r++) to[r] = from[rows[r]]; }
  else if (width === 2) {
    for (let r = 0; r < rows.length; r++) {
      to[2 * r] = from[2 * rows[r]];
      to[2 * r + 1] = from[2 * rows[r] + 1];
    }
  } else if (width >= LONG_ROW) {
    rows.forEach((row, r) => to.set(from.subarray(row * width, (row + 1) * width), r * width));
  } else {
    for (let r = 0, at = 0; r < rows.length; r++) {
      for (let cell = rows[r] * width, end = cell + width; cell < end;) to[at++] = from[cell++];
    }
  }
}

/** A copy of one column of a matrix. */
export function columnOf({ rows, columns, data }: Matrix, column: number): Float32Array {
  const cells = new Float32Array(rows);
  for (let row = 0; row < rows; row++) cells[row] = data[row * columns + column];
  return cells;
}

/** Whether any row of a matrix differs from the first. */
export function varies({ data, columns }: Matrix): boolean {
  return data.some((value, cell) => value !== data[cell % columns]);
}

/** Copies a matrix into a wider one of as many rows, from its column `first` on. */
export function placeColumns(
  { rows, columns, data }: Matrix,
  { into, first }: { into: Float32Array; first: number },
): void {
  const stride = into.length / rows;
  for (let row = 0; row < rows; row++) {
    for (let k = 0; k < columns; k++) into[row * stride + first + k] = data[row * columns + k];
  }
}

/** Matrices of as many rows, side by side. */
export function joinColumns(parts: Matrix[]): Matrix {
  const [{ rows }] = parts;
  const columns = parts.reduce((sum, part) => sum + part.columns, 0);
  const data = new Float32Array(rows * columns);
  let first = 0;
  for (const part of parts) {
    placeColumns(part, { into: data, first });
    first += part.columns;
  }
  return { rows, columns, data };
}

/** Matrices of as many columns, one above another. */
export function stacked(parts: Matrix[]): Matrix {
  const [rows, { columns }] = [parts.reduce((sum, part) => sum + part.rows, 0), parts[0]];
  const data = new Float32Array(rows * columns);
  parts.reduce((at, part) => (data.set(part.data, at), at + part.data.length), 0);
  return { rows, columns, data };
}
