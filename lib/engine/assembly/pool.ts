// From the rows of each sequence to one row. A sequence with no rows gives zeros.
import { add, all, at, get, integer, mul, put } from "./lanes";

export function meanPool(y: usize, x: usize, offsets: usize, batch: i32, width: i32): void {
  for (let b = 0; b < batch; b++) {
    const first = integer(offsets, b), end = integer(offsets, b + 1);
    const share = all(1 / <f32> max(end - first, 1));
    for (let j = 0; j < width; j += 4) {
      let sum = all(0);
      for (let r = first; r < end; r++) sum = add(sum, get(x, r * width + j));
      put(at(y, b * width), j, width, mul(sum, share));
    }
  }
}

// deno-fmt-ignore
export function meanPoolGradient(
  dx: usize, dy: usize, offsets: usize, batch: i32, width: i32,
): void {
  for (let b = 0; b < batch; b++) {
    const first = integer(offsets, b), end = integer(offsets, b + 1);
    const share = all(1 / <f32> max(end - first, 1)), from = at(dy, b * width);
    for (let r = first; r < end; r++) {
      // @row
      for (let j = 0; j < width; j += 4) put(at(dx, r * width), j, width, mul(get(from, j), share));
    }
  }
}

export function maxPool(y: usize, x: usize, offsets: usize, batch: i32, width: i32): void {
  for (let b = 0; b < batch; b++) {
    const first = integer(offsets, b), end = integer(offsets, b + 1);
    for (let j = 0; j < width; j += 4) {
      let best = first < end ? get(x, first * width + j) : all(0);
      for (let r = first + 1; r < end; r++) best = f32x4.pmax(best, get(x, r * width + j));
      put(at(y, b * width), j, width, best);
    }
  }
}

/** Rows that tie for the maximum share its gradient equally. */
// deno-fmt-ignore
export function maxPoolGradient(
  dx: usize, dy: usize, x: usize, y: usize, offsets: usize, batch: i32, width: i32,
): void {
  for (let b = 0; b < batch; b++) {
    const first = integer(offsets, b), end = integer(offsets, b + 1);
    for (let j = 0; j < width; j += 4) {
      const best = get(y, b * width + j);
      let ties = i32x4.splat(0);
      for (let r = first; r < end; r++) ties = i32x4.sub(ties, f32x4.eq(get(x, r * width + j), best));
      const share = f32x4.div(get(dy, b * width + j), f32x4.convert_i32x4_s(ties));
      for (let r = first; r < end; r++) {
        put(at(dx, r * width), j, width, v128.and(share, f32x4.eq(get(x, r * width + j), best)));
      }
    }
  }
}
