import quickselect from "quickselect";
import { InputError } from "../base/mod.ts";

/**
 * The arithmetic mean; NaN for no values.
 *
 * @example
 * ```ts
 * import { mean } from "rowbeat";
 *
 * console.log(mean([0.74, 0.75, 0.76]));
 * ```
 */
export function mean(values: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum / values.length;
}

/**
 * The sample standard deviation, which divides by n - 1; 0 for one value and NaN for none.
 *
 * @example
 * ```ts
 * import { standardDeviation } from "rowbeat";
 *
 * console.log(standardDeviation([0.74, 0.75, 0.76]));
 * ```
 */
export function standardDeviation(values: ArrayLike<number>): number {
  if (values.length === 0) return NaN;
  const centre = mean(values);
  let squares = 0;
  for (let i = 0; i < values.length; i++) squares += (values[i] - centre) * (values[i] - centre);
  return Math.sqrt(squares / Math.max(1, values.length - 1));
}

/**
 * The value that `share` of the values lie below, interpolated as NumPy does. The values need not
 * be sorted. NaN if there are none, or if one is NaN.
 *
 * @example
 * ```ts
 * import { quantile } from "rowbeat";
 *
 * const median = quantile([3, 1, 4, 2], 0.5);
 * ```
 */
export function quantile(values: ArrayLike<number>, share: number): number {
  if (!(share >= 0 && share <= 1)) {
    throw new InputError(`Cannot take a quantile: the share must be from 0 to 1, not ${share}`);
  }
  const copy = new Float64Array(values);
  if (copy.length === 0 || copy.includes(NaN)) return NaN;
  const place = share * (copy.length - 1);
  const below = Math.floor(place);
  // Its types name only plain arrays. It leaves the lesser values before `below`, in no order.
  quickselect(copy as unknown as number[], below);
  const low = copy[below];
  const high = place > below ? copy.subarray(below + 1).reduce((a, b) => Math.min(a, b)) : low;
  return low === high ? low : low + (high - low) * (place % 1);
}

/** The mean with a weight for each value, or the plain mean without. NaN if they weigh nothing. */
export function weightedMean(values: ArrayLike<number>, weights?: Float32Array): number {
  if (!weights) return mean(values);
  let [sum, total] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    sum += weights[i] * values[i];
    total += weights[i];
  }
  return sum / total;
}
