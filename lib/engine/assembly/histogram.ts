// The inner loops of boosted trees. A bin is three doubles: the sum of its rows' gradients, the
// sum of their hessians, and their count. The first two are added as one vector.
import { integer } from "./lanes";

const BIN: usize = 24;
/** A gain this small beside the leaf's own score is rounding error. */
const LEAST_GAIN: f64 = 1e-10;

// @inline
function addToBin(bins: usize, column: usize, row: usize, pair: v128): void {
  const bin = bins + BIN * <usize> load<u8>(column + row);
  v128.store(bin, f64x2.add(v128.load(bin), pair));
  store<f64>(bin, load<f64>(bin, 16) + 1, 16);
}

/**
 * Adds `count` rows and their `pairs` of derivatives to a histogram. For each of `columns` columns,
 * `table` has the address of its rows' bin numbers, and then the place of its first bin in doubles.
 */
// deno-fmt-ignore
export function addToHistogram(
  histogram: usize, table: usize, columns: i32, rows: usize, pairs: usize, count: i32,
): void {
  let first = 0;
  // Four columns a pass share the reading of each row, and their bins fit the fastest cache.
  for (; first + 4 <= columns; first += 4, table += 32) {
    const a = load<u32>(table, 0), binsA = histogram + 8 * load<u32>(table, 4);
    const b = load<u32>(table, 8), binsB = histogram + 8 * load<u32>(table, 12);
    const c = load<u32>(table, 16), binsC = histogram + 8 * load<u32>(table, 20);
    const d = load<u32>(table, 24), binsD = histogram + 8 * load<u32>(table, 28);
    for (let i = 0; i < count; i++) {
      const row = integer(rows, i), pair = v128.load(pairs + 16 * i);
      addToBin(binsA, a, row, pair);
      addToBin(binsB, b, row, pair);
      addToBin(binsC, c, row, pair);
      addToBin(binsD, d, row, pair);
    }
  }
  for (; first < columns; first++, table += 8) {
    const column = load<u32>(table), bins = histogram + 8 * load<u32>(table, 4);
    for (let i = 0; i < count; i++) addToBin(bins, column, integer(rows, i), v128.load(pairs + 16 * i));
  }
}

/** Sets `count` doubles to zero, and one more if `count` is odd. */
export function clearDoubles(values: usize, count: i32): void {
  for (let at: usize = 0; at < <usize> (8 * count); at += 16) {
    v128.store(values + at, f64x2.splat(0));
  }
}

/** Takes `count` doubles of `child` from those of `parent`, and one more if `count` is odd. */
export function subtractDoubles(parent: usize, child: usize, count: i32): void {
  for (let at: usize = 0; at < <usize> (8 * count); at += 16) {
    v128.store(parent + at, f64x2.sub(v128.load(parent + at), v128.load(child + at)));
  }
}

/**
 * Adds to `gains` what a leaf with the given totals gains by a split after each of a column's
 * `count` bins. The bin of missing values comes after those; `side` 1 sends it left.
 */
// deno-fmt-ignore
export function addGains(
  gains: usize, bins: usize, count: i32, side: i32,
  gradient: f64, hessian: f64, rows: f64, l2: f64, minRows: f64, minWeight: f64,
): void {
  const missing = bins + BIN * count;
  const total = f64x2(gradient, hessian), penalty = f64x2.splat(l2);
  const parentScore = gradient * gradient / (hessian + l2), least = parentScore * LEAST_GAIN;
  const mostRows = rows - minRows;
  let left = f64x2.splat(0), leftRows: f64 = 0;
  if (side && load<f64>(missing, 16) > 0) {
    left = v128.load(missing);
    leftRows = load<f64>(missing, 16);
  }
  for (let bin = bins; bin < missing; bin += BIN, gains += 8) {
    // Subtraction leaves rounding error in an empty bin. A mask drops it, with no branch to guess.
    const filled = f64x2.gt(v128.load64_splat(bin, 16), f64x2.splat(0));
    left = f64x2.add(left, v128.and(v128.load(bin), filled));
    leftRows += load<f64>(bin, 16);
    if (leftRows < minRows) continue;
    if (leftRows > mostRows) break;
    // From here the two lanes are the left leaf and the right.
    const right = f64x2.sub(total, left);
    const gradients = v128.shuffle<f64>(left, right, 0, 2);
    const hessians = v128.shuffle<f64>(left, right, 1, 3);
    if (v128.any_true(f64x2.lt(hessians, f64x2.splat(minWeight)))) continue;
    const scores = f64x2.div(f64x2.mul(gradients, gradients), f64x2.add(hessians, penalty));
    const gain = f64x2.splat(f64x2.extract_lane(scores, 0) + f64x2.extract_lane(scores, 1) - parentScore);
    const kept = v128.and(gain, f64x2.gt(gain, f64x2.splat(least)));
    store<f64>(gains, load<f64>(gains) + f64x2.extract_lane(kept, 0));
  }
}

/** The place of the first of the greatest of `count` doubles, or -1 if none is above `floor`. */
export function greatestAbove(values: usize, count: i32, floor: f64): i32 {
  let place = -1;
  for (let i = 0; i < count; i++) {
    if (!(load<f64>(values + 8 * i) > floor)) continue;
    floor = load<f64>(values + 8 * i);
    place = i;
  }
  return place;
}
