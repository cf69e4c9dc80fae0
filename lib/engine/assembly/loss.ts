import { add, all, at, get, mul, put, set, sub, total, within } from "./lanes";
import { exp, log, sigmoid, softplus } from "./math";

/** The mean of weight * cross-entropy, and in `gradients` its gradient for each logit. */
// deno-fmt-ignore
export function logisticLoss(
  loss: usize, gradients: usize, logits: usize, labels: usize, weights: usize, count: i32,
): void {
  const share = all(1 / <f32> count);
  let sum = all(0);
  for (let i = 0; i < count; i += 4) {
    const logit = get(logits, i), label = get(labels, i), weight = mul(get(weights, i), share);
    sum = add(sum, within(i, count, mul(weight, sub(softplus(logit), mul(label, logit)))));
    set(gradients, i, mul(weight, sub(sigmoid(logit), label)));
  }
  set(loss, 0, total(sum));
}

/** y = x times the one float at `factor`: the chain rule from a loss back to its gradients. */
export function scaleBy(y: usize, x: usize, factor: usize, count: i32): void {
  const by = v128.load32_splat(factor);
  for (let i = 0; i < count; i += 4) set(y, i, mul(get(x, i), by));
}

/**
 * Replaces `width` logits of each row by their softmax, and gives in `logSums` the logarithm of the
 * sum of their exponentials. Rows lie `stride` apart.
 */
export function softmaxRows(x: usize, logSums: usize, rows: i32, width: i32, stride: i32): void {
  for (let r = 0; r < rows; r++, x = at(x, stride)) {
    let most = load<f32>(x), sum = all(0);
    for (let j = 1; j < width; j++) {
      most = select(load<f32>(at(x, j)), most, load<f32>(at(x, j)) > most);
    }
    for (let j = 0; j < width; j += 4) {
      const raised = within(j, width, exp(sub(get(x, j), all(most))));
      put(x, j, width, raised);
      sum = add(sum, raised);
    }
    sum = total(sum);
    for (let j = 0; j < width; j += 4) put(x, j, width, f32x4.div(get(x, j), sum));
    v128.store32_lane(at(logSums, r), add(all(most), log(sum)), 0);
  }
}
