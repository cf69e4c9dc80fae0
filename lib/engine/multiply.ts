import { split } from "./split.ts";

/** Flags of {@linkcode multiply}, as in assembly/panels.ts: the matrix is stored transposed. */
export const TURN_A = 4, TURN_B = 8;

/** The addresses and sizes of `a [rows, inner]` by `b [inner, columns]`. */
export interface Factors {
  a: number;
  b: number;
  rows: number;
  inner: number;
  columns: number;
  bias?: number;
  /** Lists of the rows to read from `a` and to write to `c`. */
  aRows?: number;
  cRows?: number;
  /** Any of ACCUMULATE, RELU, TURN_A and TURN_B. */
  flags?: number;
}

/** c = a b + bias, at any size and on all the threads in use. */
export function multiply(c: number, factors: Factors): void {
  const { a, b, rows, inner, columns, bias = 0, aRows = 0, cRows = 0, flags = 0 } = factors;
  const [aStride, aNext] = flags & TURN_A ? [rows, 1] : [inner, inner];
  const [bStride, bNext] = flags & TURN_B ? [inner, inner] : [columns, 1];
  // Every slice reads the whole of one factor, so that should be the smaller.
  const byRows = rows > columns;
  split("product", {
    count: byRows ? rows : columns,
    cost: rows * inner * columns,
    multiple: byRows ? 16 : 32,
    slice(first, count) {
      const i = byRows ? 4 * first : 0, j = byRows ? 0 : 4 * first;
      // deno-fmt-ignore
      return [
        c + j + (cRows ? 0 : i * columns), columns, cRows && cRows + i,
        a + (aRows ? 0 : i * aNext), aStride, aRows && aRows + i,
        b + j * bNext, bStride, bias && bias + j,
        byRows ? count : rows, inner, byRows ? columns : count, flags,
      ];
    },
  });
}
