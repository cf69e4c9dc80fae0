// Each sequence's rows, multiplied by the sigmoid of one row of logits.
import { all, at, get, integer, madd, mul, put, set, sub } from "./lanes";
import { sigmoid } from "./math";

/** Fills `y`, and for the gradient `gates`, which is `[batch, width]` as the logits are. */
// deno-fmt-ignore
export function gate(
  y: usize, gates: usize, x: usize, logits: usize, offsets: usize, batch: i32, width: i32,
): void {
  for (let i = 0; i < batch * width; i += 4) set(gates, i, sigmoid(get(logits, i)));
  for (let b = 0; b < batch; b++) {
    const open = at(gates, b * width), end = integer(offsets, b + 1) * width;
    for (let i = integer(offsets, b) * width; i < end; i += width) {
      // @row
      for (let j = 0; j < width; j += 4) set(y, i + j, mul(get(x, i + j), get(open, j)));
    }
  }
}

/** `dLogits` arrives zeroed. */
// deno-fmt-ignore
export function gateGradient(
  dx: usize, dLogits: usize, dy: usize, x: usize, gates: usize, offsets: usize, batch: i32, width: i32,
): void {
  for (let b = 0; b < batch; b++) {
    const open = at(gates, b * width), sums = at(dLogits, b * width);
    const end = integer(offsets, b + 1) * width;
    for (let i = integer(offsets, b) * width; i < end; i += width) {
      // @row
      for (let j = 0; j < width; j += 4) {
        const change = get(dy, i + j);
        set(dx, i + j, mul(change, get(open, j)));
        put(sums, j, width, madd(get(sums, j), change, get(x, i + j)));
      }
    }
  }
  for (let i = 0; i < batch * width; i += 4) {
    set(dLogits, i, mul(get(dLogits, i), mul(get(gates, i), sub(all(1), get(gates, i)))));
  }
}
