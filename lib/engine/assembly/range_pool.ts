// From ranges of rows to one row each. Range i holds the rows from firsts[i] up to ends[i]. One
// that extends the range before it goes on from that result, so a running pool takes one pass.
import { add, all, at, get, integer, madd, put } from "./lanes";

// @inline
function extendsLast(firsts: usize, ends: usize, i: i32): bool {
  return i > 0 && integer(firsts, i) == integer(firsts, i - 1) &&
    integer(ends, i - 1) > integer(firsts, i) && integer(ends, i) >= integer(ends, i - 1);
}

// deno-fmt-ignore
export function rangeSum(y: usize, x: usize, firsts: usize, ends: usize, count: i32, width: i32): void {
  for (let i = 0; i < count; i++) {
    const goesOn = extendsLast(firsts, ends, i), to = at(y, i * width);
    const first = goesOn ? integer(ends, i - 1) : integer(firsts, i), end = integer(ends, i);
    for (let j = 0; j < width; j += 4) {
      let sum = goesOn ? get(to, j - width) : all(0);
      for (let r = first; r < end; r++) sum = add(sum, get(x, r * width + j));
      put(to, j, width, sum);
    }
  }
}

/** Adds to `dx`, and uses `dy` up. */
// deno-fmt-ignore
export function rangeSumGradient(dx: usize, dy: usize, firsts: usize, ends: usize, count: i32, width: i32): void {
  for (let i = count - 1; i >= 0; i--) {
    const goesOn = extendsLast(firsts, ends, i), from = at(dy, i * width), before = at(from, -width);
    const first = goesOn ? integer(ends, i - 1) : integer(firsts, i), end = integer(ends, i);
    for (let r = first; r < end; r++) {
      const to = at(dx, r * width);
      // @row
      for (let j = 0; j < width; j += 4) put(to, j, width, add(get(to, j), get(from, j)));
    }
    if (!goesOn) continue;
    // @row
    for (let j = 0; j < width; j += 4) put(before, j, width, add(get(before, j), get(from, j)));
  }
}

/** `winners` gets the earliest row that holds each maximum, or -1 for an empty range, which gives 0. */
// deno-fmt-ignore
export function rangeMax(
  y: usize, winners: usize, x: usize, firsts: usize, ends: usize, count: i32, width: i32,
): void {
  for (let i = 0; i < count; i++) {
    const goesOn = extendsLast(firsts, ends, i), to = at(y, i * width), won = at(winners, i * width);
    const first = goesOn ? integer(ends, i - 1) : integer(firsts, i), end = integer(ends, i);
    for (let j = 0; j < width; j += 4) {
      let best = goesOn ? get(to, j - width) : first < end ? get(x, first * width + j) : all(0);
      let winner = goesOn ? get(won, j - width) : i32x4.splat(first < end ? first : -1);
      for (let r = first; r < end; r++) {
        const value = get(x, r * width + j);
        winner = v128.bitselect(i32x4.splat(r), winner, f32x4.gt(value, best));
        best = f32x4.pmax(best, value);
      }
      put(to, j, width, best);
      put(won, j, width, winner);
    }
  }
}

/** Adds to `dx`. */
export function rangeMaxGradient(
  dx: usize,
  dy: usize,
  winners: usize,
  count: i32,
  width: i32,
): void {
  for (let cell = 0; cell < count * width; cell += width) {
    if (integer(winners, cell) < 0) continue;
    for (let j = 0; j < width; j++) {
      const to = at(dx, integer(winners, cell + j) * width + j);
      store<f32>(to, load<f32>(to) + load<f32>(at(dy, cell + j)));
    }
  }
}

/** The sum over a range's last `lags` rows, each times the row of `weight` for its place from the end. */
// deno-fmt-ignore
export function lagSum(
  y: usize, x: usize, weight: usize, firsts: usize, ends: usize, count: i32, lags: i32, width: i32,
): void {
  for (let i = 0; i < count; i++) {
    const end = integer(ends, i), cells = min(lags, end - integer(firsts, i)) * width;
    const last = at(x, (end - 1) * width);
    const to = at(y, i * width);
    // Four sums at once, since each multiply-add waits for the one before.
    for (let j = 0; j < width; j += 16) {
      let a = all(0), b = a, c = a, d = a;
      for (let back = 0; back < cells; back += width) {
        const w = at(weight, back + j), row = at(last, j - back);
        a = madd(a, v128.load(w), v128.load(row));
        b = madd(b, v128.load(w, 16), v128.load(row, 16));
        c = madd(c, v128.load(w, 32), v128.load(row, 32));
        d = madd(d, v128.load(w, 48), v128.load(row, 48));
      }
      put(to, j, width, a); put(to, j + 4, width, b); put(to, j + 8, width, c); put(to, j + 12, width, d);
    }
  }
}

/** Adds to `dx` and `dWeight`. */
// deno-fmt-ignore
export function lagSumGradient(
  dx: usize, dWeight: usize, dy: usize, x: usize, weight: usize, firsts: usize, ends: usize,
  count: i32, lags: i32, width: i32,
): void {
  for (let i = 0; i < count; i++) {
    const end = integer(ends, i), from = at(dy, i * width);
    for (let lag = 0, seen = min(lags, end - integer(firsts, i)); lag < seen; lag++) {
      const row = (end - 1 - lag) * width, xRow = at(x, row), dxRow = at(dx, row);
      const wRow = at(weight, lag * width), dwRow = at(dWeight, lag * width);
      // @row
      for (let j = 0; j < width; j += 4) {
        const change = get(from, j);
        put(dxRow, j, width, madd(get(dxRow, j), change, get(wRow, j)));
        put(dwRow, j, width, madd(get(dwRow, j), change, get(xRow, j)));
      }
    }
  }
}
