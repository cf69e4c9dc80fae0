// The gradients of y = x w when most of dy is zero, as it is below a maximum over steps.
import { all, at, get, integer, listed, madd, put, within } from "./lanes";

/** Lists the places of the non-zero floats and counts them. It gives up once past `limit`. */
export function listNonZero(list: usize, x: usize, count: i32, limit: i32): i32 {
  let found = 0;
  for (let first = 0; first < count && found <= limit; first += 32) {
    let bits = 0;
    for (let i = first; i < min(first + 32, count); i += 4) {
      bits |= i32x4.bitmask(f32x4.ne(within(i, count, get(x, i)), all(0))) << (i - first);
    }
    for (; bits; bits &= bits - 1) store<i32>(at(list, found++), first + ctz(bits));
  }
  return found;
}

/**
 * Adds to `dx` and `dw` what the listed cells of `dy` [rows, units] give them. Row r of y was made
 * from row sources[r] of x, or from none if that is negative. `w` and `dw` are [units, inputs].
 */
// deno-fmt-ignore
export function sparseGradients(
  dx: usize, dw: usize, x: usize, w: usize, dy: usize, sources: usize,
  cells: usize, count: i32, inputs: i32, units: i32,
): void {
  const perUnit = 1 / <f64> units;
  for (let i = 0; i < count; i++) {
    // A product is several times quicker than a division of integers.
    const cell = integer(cells, i), row = <i32> ((<f64> cell + 0.5) * perUnit);
    const source = listed(sources, row);
    if (source < 0) continue;
    const change = v128.load32_splat(at(dy, cell));
    const seen = source * inputs, unit = (cell - row * units) * inputs;
    const xRow = at(x, seen), dxRow = at(dx, seen), wRow = at(w, unit), dwRow = at(dw, unit);
    // @row
    for (let j = 0; j < inputs; j += 4) {
      put(dxRow, j, inputs, madd(get(dxRow, j), change, get(wRow, j)));
      put(dwRow, j, inputs, madd(get(dwRow, j), change, get(xRow, j)));
    }
  }
}
