import { indices } from "../base/mod.ts";

const DIGIT_BITS = 11;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;

/**
 * The indices that put `values` in ascending order, ties by lower index and NaN last. A radix sort
 * on the numbers' bits: linear, and many times quicker than a sort that calls a comparator.
 */
export function ascendingOrder(values: Float32Array | Float64Array): Int32Array {
  const count = values.length;
  const words = values.BYTES_PER_ELEMENT / 4;
  const keys = sortKeys(values, words);
  const starts = new Int32Array(DIGIT_MASK + 2);
  let order = indices(count);
  let spare: Int32Array = new Int32Array(count);
  // One stable counting sort a digit, from the least significant.
  for (let word = 0; word < words; word++) {
    for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
      starts.fill(0);
      for (let i = 0; i < count; i++) starts[(keys[i * words + word] >>> shift & DIGIT_MASK) + 1]++;
      if (starts.includes(count)) continue;
      for (let digit = 0; digit < DIGIT_MASK; digit++) starts[digit + 1] += starts[digit];
      for (let i = 0; i < count; i++) {
        const index = order[i];
        spare[starts[keys[index * words + word] >>> shift & DIGIT_MASK]++] = index;
      }
      [order, spare] = [spare, order];
    }
  }
  return order;
}

/** Each value's bits, low word first, recoded to be in the values' order when read as unsigned. */
function sortKeys(values: Float32Array | Float64Array, words: number): Int32Array {
  const copy = words === 1 ? new Float32Array(values.length) : new Float64Array(values.length);
  const keys = new Int32Array(copy.buffer);
  for (let i = 0; i < values.length; i++) {
    // Adding zero turns -0 into 0.
    copy[i] = values[i] + 0;
    const top = (i + 1) * words - 1;
    if (Number.isNaN(values[i])) {
      keys.fill(-1, i * words, top + 1);
      continue;
    }
    // A negative number has all its bits flipped, and any other only its sign.
    const negative = keys[top] >> 31;
    keys[top] ^= negative | 1 << 31;
    if (words === 2) keys[top - 1] ^= negative;
  }
  return keys;
}
