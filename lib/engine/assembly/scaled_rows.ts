// The product of a sparse matrix and a dense one. With the two lists swapped, it is its own gradient.
import { at, get, integer, madd, put } from "./lanes";

/** For each entry i, adds row fromRows[i] of `from`, times scales[i], to row toRows[i] of `to`. */
// deno-fmt-ignore
export function addScaledRows(
  to: usize, toRows: usize, from: usize, fromRows: usize, scales: usize, count: i32, width: i32,
): void {
  for (let i = 0; i < count; i++) {
    const scale = v128.load32_splat(at(scales, i));
    const sum = at(to, integer(toRows, i) * width), row = at(from, integer(fromRows, i) * width);
    // @row
    for (let j = 0; j < width; j += 4) put(sum, j, width, madd(get(sum, j), scale, get(row, j)));
  }
}
