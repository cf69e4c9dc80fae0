// The maximum of each window of rows. `from` and `to` are the offsets of the sequences before and
// after. A sequence's windows end at its last row; if it keeps its length, each is a single row.
import { at, get, integer, put, set } from "./lanes";

// deno-fmt-ignore
export function localMaxPool(
  y: usize, x: usize, from: usize, to: usize, batch: i32, width: i32, size: i32,
): void {
  for (let b = 0; b < batch; b++) {
    const last = integer(from, b + 1), end = integer(to, b + 1);
    const span = last - integer(from, b) < size ? 1 : size;
    for (let r = integer(to, b); r < end; r++) {
      const window = at(x, (last - (end - r) * span) * width);
      for (let j = 0; j < width; j += 4) {
        let best = get(window, j);
        for (let k = 1; k < span; k++) best = f32x4.pmax(best, get(window, k * width + j));
        set(y, r * width + j, best);
      }
    }
  }
}

/** The first row to reach a window's maximum takes all its gradient, as in PyTorch. */
// deno-fmt-ignore
export function localMaxPoolGradient(
  dx: usize, dy: usize, x: usize, y: usize, from: usize, to: usize, batch: i32, width: i32, size: i32,
): void {
  for (let b = 0; b < batch; b++) {
    const first = integer(from, b), last = integer(from, b + 1), end = integer(to, b + 1);
    const span = last - first < size ? 1 : size;
    memory.fill(at(dx, first * width), 0, <usize> ((last - first) % span * width) << 2);
    for (let r = integer(to, b); r < end; r++) {
      const start = (last - (end - r) * span) * width;
      for (let j = 0; j < width; j += 4) {
        const best = get(y, r * width + j);
        let unclaimed = get(dy, r * width + j);
        for (let i = start; i < start + span * width; i += width) {
          const wins = f32x4.eq(get(x, i + j), best);
          put(at(dx, i), j, width, v128.and(unclaimed, wins));
          unclaimed = v128.andnot(unclaimed, wins);
        }
      }
    }
  }
}
