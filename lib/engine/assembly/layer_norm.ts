// The sum of two rows, normalised across its width. Each pass runs over a band of rows, so that
// one row's square root is under way while the next row is summed.
import { add, all, at, get, madd, mul, put, set, sub, total, within } from "./lanes";

const BAND: i32 = 32;

/** Fills `y`, and for the gradient the centred sums and each row's 1 / sd. */
// deno-fmt-ignore
export function addNorm(
  y: usize, centred: usize, inverses: usize, a: usize, b: usize, scale: usize, shift: usize,
  rows: i32, width: i32, epsilon: f32,
): void {
  const share = all(1 / <f32> width);
  for (let first = 0; first < rows; first += BAND) {
    const end = min(first + BAND, rows);
    for (let r = first; r < end; r++) {
      const ar = at(a, r * width), br = at(b, r * width);
      let sum = all(0), squares = all(0);
      // @row
      for (let j = 0; j < width; j += 4) sum = add(sum, within(j, width, add(get(ar, j), get(br, j))));
      const mean = mul(total(sum), share);
      // @row
      for (let j = 0; j < width; j += 4) {
        const deviation = within(j, width, sub(add(get(ar, j), get(br, j)), mean));
        set(centred, r * width + j, deviation);
        squares = madd(squares, deviation, deviation);
      }
      v128.store32_lane(at(inverses, r), madd(all(epsilon), total(squares), share), 0);
    }
    for (let r = first; r < end; r += 4) set(inverses, r, f32x4.div(all(1), f32x4.sqrt(get(inverses, r))));
    for (let r = first; r < end; r++) {
      const inverse = v128.load32_splat(at(inverses, r)), from = at(centred, r * width);
      // @row
      for (let j = 0; j < width; j += 4) {
        set(y, r * width + j, madd(get(shift, j), mul(get(from, j), inverse), get(scale, j)));
      }
    }
  }
}

/** `dx` serves both summands. `dScale` and `dShift` arrive zeroed. */
// deno-fmt-ignore
export function addNormGradient(
  dx: usize, dScale: usize, dShift: usize, dy: usize, centred: usize, inverses: usize, scale: usize,
  rows: i32, width: i32,
): void {
  const share = all(1 / <f32> width);
  for (let r = 0; r < rows; r++) {
    const inverse = v128.load32_splat(at(inverses, r));
    const d = at(dy, r * width), from = at(centred, r * width);
    let sum = all(0), along = all(0);
    // @row
    for (let j = 0; j < width; j += 4) {
      const change = get(d, j), product = mul(change, mul(get(from, j), inverse));
      set(dShift, j, add(get(dShift, j), change));
      set(dScale, j, add(get(dScale, j), product));
      sum = add(sum, within(j, width, mul(change, get(scale, j))));
      along = add(along, within(j, width, mul(product, get(scale, j))));
    }
    sum = mul(total(sum), share);
    along = mul(mul(total(along), share), inverse);
    // @row
    for (let j = 0; j < width; j += 4) {
      const change = sub(mul(get(d, j), get(scale, j)), madd(sum, get(from, j), along));
      put(at(dx, r * width), j, width, mul(change, inverse));
    }
  }
}
