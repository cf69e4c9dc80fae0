// Moving and adding whole rows of `width` floats.
import { add, all, at, get, integer, listed, put, set } from "./lanes";
import { relu } from "./math";

/** to[toRows[i]] = from[fromRows[i]]. */
// deno-fmt-ignore
export function copyRows(
  to: usize, toRows: usize, from: usize, fromRows: usize, rows: i32, width: i32,
): void {
  for (let r = 0; r < rows; r++) {
    const t = at(to, listed(toRows, r) * width), f = at(from, listed(fromRows, r) * width);
    // @row
    for (let j = 0; j < width; j += 4) put(t, j, width, get(f, j));
  }
}

/** to[toRows[i]] += from[fromRows[i]]. */
// deno-fmt-ignore
export function addRows(
  to: usize, toRows: usize, from: usize, fromRows: usize, rows: i32, width: i32,
): void {
  for (let r = 0; r < rows; r++) {
    const t = at(to, listed(toRows, r) * width), f = at(from, listed(fromRows, r) * width);
    // @row
    for (let j = 0; j < width; j += 4) put(t, j, width, add(get(t, j), get(f, j)));
  }
}

/** The sum of all rows: the gradient of a bias. */
export function sumRows(sum: usize, x: usize, rows: i32, width: i32): void {
  memory.fill(sum, 0, <usize> width << 2);
  addSumOfRows(sum, x, rows, width);
}

export function addSumOfRows(sum: usize, x: usize, rows: i32, width: i32): void {
  for (let first = 0; first < rows; first += 32) {
    const end = at(x, min(first + 32, rows) * width);
    // Four sums at once, since each addition waits for the one before.
    for (let j = 0; j < width; j += 16) {
      let a = all(0), b = a, c = a, d = a;
      for (let row = at(x, first * width + j); row < end; row = at(row, width)) {
        a = add(a, v128.load(row));
        b = add(b, v128.load(row, 16));
        c = add(c, v128.load(row, 32));
        d = add(d, v128.load(row, 48));
      }
      put(sum, j, width, add(get(sum, j), a));
      put(sum, j + 4, width, add(get(sum, j + 4), b));
      put(sum, j + 8, width, add(get(sum, j + 8), c));
      put(sum, j + 12, width, add(get(sum, j + 12), d));
    }
  }
}

export function addEach(sum: usize, a: usize, b: usize, count: i32): void {
  for (let i = 0; i < count; i += 4) set(sum, i, add(get(a, i), get(b, i)));
}

export function reluInPlace(x: usize, count: i32): void {
  for (let i = 0; i < count; i += 4) set(x, i, relu(get(x, i)));
}

/** dy where the ReLU's output y is positive, else zero. */
export function reluGradient(dx: usize, dy: usize, y: usize, count: i32): void {
  // @unroll 4
  for (let i = 0; i < count; i += 4) {
    set(dx, i, v128.and(get(dy, i), f32x4.gt(get(y, i), all(0))));
  }
}

/** Each row's place in a batch that is padded on the left to `steps`. */
export function leftPositions(positions: usize, offsets: usize, batch: i32, steps: i32): void {
  for (let b = 1; b <= batch; b++) {
    const end = integer(offsets, b);
    // What runs past a sequence's end is overwritten by the next sequence.
    for (let row = integer(offsets, b - 1); row < end; row += 4) {
      set(positions, row, i32x4.add(i32x4.splat(b * steps - end + row), i32x4(0, 1, 2, 3)));
    }
  }
}
