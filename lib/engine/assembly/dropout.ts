// Whether an element is dropped is a hash of the seed and its place in the padded tensor, so the
// backward pass and the plain definitions find the same pattern without storing it.
import { all, entry, get, listed, mul, set } from "./lanes";

/** The hash below which, as a signed number, an element is dropped. */
// @inline
export function dropBelow(rate: f32): v128 {
  return i32x4.splat(<i32> (<f64> rate * 4294967296.0 - 2147483648.0));
}

const FOUR = memory.data<i32>([4]);
const MIXERS = memory.data<u32>([0x7feb352d, 0x846ca68b]);

/** `scale` where the element with this seed plus place is kept, else zero. */
// @inline
export function keep(places: v128, below: v128, scale: v128): v128 {
  let x = i32x4.mul(v128.xor(places, i32x4.shr_u(places, 16)), entry(MIXERS, 0));
  x = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 15)), entry(MIXERS, 1));
  return v128.andnot(scale, i32x4.gt_s(below, x));
}

/** Drops a share `rate` of x and scales up the rest. It is its own gradient. */
// deno-fmt-ignore
export function dropout(
  y: usize, x: usize, positions: usize, rows: i32, width: i32, rate: f32, seed: i32,
): void {
  const below = dropBelow(rate), scale = all(1 / (1 - rate));
  // Rows with no padding between them are one run of places.
  for (let r = 0, end = 1; r < rows; r = end++) {
    const first = listed(positions, r);
    while (end < rows && listed(positions, end) - first == end - r) end++;
    let places = i32x4.add(i32x4.splat(seed + first * width), i32x4(0, 1, 2, 3));
    const stop = end * width;
    // What runs past the end of a run is overwritten by the next.
    // @unroll 4
    for (let i = r * width; i < stop; i += 4, places = i32x4.add(places, entry(FOUR, 0))) {
      set(y, i, mul(get(x, i), keep(places, below, scale)));
    }
  }
}
