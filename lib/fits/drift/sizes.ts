// Magnitudes on a logarithmic scale, on which a change of unit moves every number equally far.
import type { Sizes } from "./input_summary.ts";

/** Bins for each doubling. */
const BINS = 16;
/** No number is more bins than this from 1. */
const MOST_BINS = 1075 * BINS;
/** A season or growth may multiply a quantity by less than this. Hours for days are 24 times. */
const LEAST_FACTOR = 20;
/** Fewer entities may just be unusual ones. */
export const FEWEST = 20;
/** Under a change of unit, the quartiles move as the median does, to within this factor. */
const MOST_DISTORTION = 4;

/** The histogram of the numbers that are not zero. */
export function sizesOf(numbers: ArrayLike<number>): Sizes {
  const counts = new Int32Array(2 * MOST_BINS);
  let [low, high] = [Infinity, -Infinity];
  for (let i = 0; i < numbers.length; i++) {
    const bin = Math.round(BINS * Math.log2(Math.abs(numbers[i])));
    if (!Number.isFinite(bin)) continue;
    counts[(bin | 0) + MOST_BINS]++;
    if (bin < low) low = bin;
    if (bin > high) high = bin;
  }
  const sizes: Sizes = [];
  for (let bin = low + 0; bin <= high; bin++) {
    if (counts[bin + MOST_BINS] > 0) sizes.push([bin, counts[bin + MOST_BINS]]);
  }
  return sizes;
}

/** How many numbers a histogram holds. */
export function countOf(sizes: Sizes): number {
  return sizes.reduce((sum, [, count]) => sum + count, 0);
}

function binAt(sizes: Sizes, share: number): number {
  let left = share * countOf(sizes);
  return sizes.find(([, count]) => (left -= count) <= 0)?.[0] ?? NaN;
}

/** How many times as large the median, or another quantile, has become. */
export function ratioOf(before: Sizes, now: Sizes, share = 0.5): number {
  return 2 ** ((binAt(now, share) - binAt(before, share)) / BINS);
}

/** How far a ratio is from 1, either way: 100 for both 100 and 0.01. */
export function foldOf(ratio: number): number {
  return Math.max(ratio, 1 / ratio);
}

/** The factor between two histograms, if only a change of unit explains it. */
export function unitFactor(before: Sizes, now: Sizes): number | undefined {
  const factor = ratioOf(before, now);
  if (countOf(now) < FEWEST || !(foldOf(factor) >= LEAST_FACTOR)) return undefined;
  const distortions = [0.25, 0.75].map((share) => foldOf(ratioOf(before, now, share) / factor));
  if (Math.max(...distortions) > MOST_DISTORTION) return undefined;
  // A batch of the largest customers is far from the median too, but training had as many like them.
  const middle = binAt(now, 0.5);
  const beyond = (sizes: Sizes): number =>
    countOf(sizes.filter(([bin]) => factor > 1 ? bin >= middle : bin <= middle));
  return beyond(now) > 2 * beyond(before) ? factor : undefined;
}
