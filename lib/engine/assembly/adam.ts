import { add, all, entry, get, madd, mul, set, sub, within } from "./lanes";

const TINY = memory.data<f32>([1e-30]);

/** Zero for numbers on their way to being subnormal, which are very slow to compute with. */
// @inline
function flush(x: v128, tiny: v128): v128 {
  return v128.andnot(x, f32x4.lt(f32x4.abs(x), tiny));
}

/** One update in place. `stride` and `correction` carry the rate and both bias corrections. */
// deno-fmt-ignore
export function adam(
  weight: usize, first: usize, second: usize, gradient: usize, count: i32,
  beta1: f32, beta2: f32, epsilon: f32, stride: f32, correction: f32, shrink: f32, penalty: f32,
): void {
  // V8 moves nothing out of a loop by itself.
  const keep1 = all(beta1), take1 = all(1 - beta1), keep2 = all(beta2), take2 = all(1 - beta2);
  const floor = all(epsilon), pace = all(stride), unbias = all(correction), left = all(shrink);
  const pull = all(penalty), tiny = entry(TINY, 0);
  for (let i = 0; i < count; i += 4) {
    const w = get(weight, i), m0 = get(first, i), v0 = get(second, i), decayed = mul(w, left);
    const g = within(i, count, madd(get(gradient, i), w, pull));
    // A tap that reaches past a short series never has a gradient. Its weights only decay.
    if (!v128.any_true(v128.or(g, v128.or(m0, v0)))) {
      set(weight, i, decayed);
      continue;
    }
    const m = flush(madd(mul(m0, keep1), g, take1), tiny);
    const v = flush(madd(mul(v0, keep2), mul(g, g), take2), tiny);
    set(first, i, m);
    set(second, i, v);
    set(weight, i, sub(decayed, mul(f32x4.div(m, add(mul(f32x4.sqrt(v), unbias), floor)), pace)));
  }
}
