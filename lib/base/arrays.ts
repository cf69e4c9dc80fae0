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

type Numbers = Float32Array | Float64Array | Int32Array;

/** Rows copied at a time, few enough to stay in cache. */
const BAND = 128;

/** The given rows of a table of `width` numbers a row, in the given order. */
export function takeRows<T extends Float32Array | Float64Array | Int32Array>(
  data: T,
  rows: ArrayLike<number>,
  width = 1,
): T {
  const taken = new (data.constructor as new (length: number) => T)(rows.length * width);
  copyChosen(data, { rows, width, to: taken });
  return taken;
}

/** Copies the given rows into `to`, bit for bit. */
export function copyChosen(
  data: Numbers,
  { rows, width, to }: { rows: ArrayLike<number>; width: number; to: Numbers },
): void {
  // Loops that see one kind of array are several times quicker, so all is read as 32-bit words.
  const source = wordsOf(data), target = wordsOf(to);
  const words = width * data.BYTES_PER_ELEMENT >> 2, count = rows.length;
  // Column by column, as rows are short and the inner loop should be the long one.
  for (let first = 0; first < count; first += BAND) {
    const end = Math.min(first + BAND, count);
    for (let word = 0; word < words; word++) {
      for (let r = first; r < end; r++) target[r * words + word] = source[rows[r] * words + word];
    }
  }
}

function wordsOf({ buffer, byteOffset, byteLength }: Numbers): Int32Array {
  return new Int32Array(buffer, byteOffset, byteLength / 4);
}
