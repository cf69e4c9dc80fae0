import { add, all, get, madd, mul, set, sub, within } from "./lanes";

/** Zero for numbers on their way to being subnormal, which are very slow to compute with. */
// @inline
function flush(x: v128): v128 {
  return v128.andnot(x, f32x4.lt(f32x4.abs(x), all(1e-30)));
}

/** One update in place. `stride` and `correction` carry the rate and both bias corrections. */
// deno-fmt-ignore
export function adam(
  weight: usize, first: usize, second: usize, gradient: usize, count: i32,
  beta1: f32, beta2: f32, epsilon: f32, stride: f32, correction: f32, shrink: f32,
): void {
  for (let i = 0; i < count; i += 4) {
    const g = within(i, count, get(gradient, i));
    // A tap that reaches past a short series never has a gradient. Its weights only decay.
    if (!v128.any_true(v128.or(g, v128.or(get(first, i), get(second, i))))) {
      set(weight, i, mul(get(weight, i), all(shrink)));
      continue;
    }
    const m = flush(madd(mul(get(first, i), all(beta1)), g, all(1 - beta1)));
    const v = flush(madd(mul(get(second, i), all(beta2)), mul(g, g), all(1 - beta2)));
    const change = f32x4.div(m, add(mul(f32x4.sqrt(v), all(correction)), all(epsilon)));
    set(first, i, m);
    set(second, i, v);
    set(weight, i, sub(mul(get(weight, i), all(shrink)), mul(change, all(stride))));
  }
}
