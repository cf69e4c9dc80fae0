// A convolution by tiles, as models/layers/winograd.ts explains. A tile is three integers: the row
// of its first output, how many steps of its series lie before that, and how many from there on.
// Its steps are `dilation` rows apart. Steps outside the series are left out of every sum.
import { at, integer } from "./lanes";
import { ACCUMULATE } from "./matmul";
import { block, PACKED, product, TURN_A } from "./panels";
import { scratch } from "./scratch";

const POINTS: i32 = 10;

/** Tiles taken at a time. Their values at the points, in and out, must fit in the scratch. */
// @inline
function bandOf(channels: i32, filters: i32): i32 {
  return min(64, 40_000 / (channels + filters));
}

/** to [count, POINTS, width] = `matrix` [POINTS, span] by the steps from `reach` before each tile. */
// deno-fmt-ignore
function toPoints(
  to: usize, matrix: usize, x: usize, tiles: usize, count: i32,
  span: i32, reach: i32, dilation: i32, width: i32,
): void {
  for (let t = 0; t < count; t++, tiles = at(tiles, 3), to = at(to, POINTS * width)) {
    const before = min(reach, integer(tiles, 1)), after = min(span - reach, integer(tiles, 2));
    const from = at(x, (integer(tiles, 0) - before * dilation) * width);
    block(
      to, width, 0, at(matrix, reach - before), span, 1, 0, from, dilation * width, 0,
      POINTS, before + after, width, 0,
    );
  }
}

/** Fills the tiles' rows of y. `u` is the weight at the points, [POINTS, channels, filters]. */
// deno-fmt-ignore
export function winograd(
  y: usize, x: usize, u: usize, bias: usize, input: usize, output: usize, tiles: usize, count: i32,
  size: i32, dilation: i32, channels: i32, filters: i32, flags: i32,
): void {
  const band = bandOf(channels, filters), outputs = POINTS + 1 - size;
  const v = at(scratch, PACKED), m = at(v, band * POINTS * channels);
  for (let first = 0; first < count; first += band) {
    const taken = min(band, count - first);
    toPoints(v, input, x, tiles, taken, POINTS, size / 2, dilation, channels);
    for (let p = 0; p < POINTS; p++) {
      product(
        at(m, p * filters), POINTS * filters, 0, at(v, p * channels), POINTS * channels, 0,
        at(u, p * channels * filters), filters, 0, taken, channels, filters, 0,
      );
    }
    for (let t = 0; t < taken; t++, tiles = at(tiles, 3)) {
      block(
        at(y, integer(tiles, 0) * filters), dilation * filters, 0, output, POINTS, 1, 0,
        at(m, t * POINTS * filters), filters, bias,
        min(outputs, integer(tiles, 2)), POINTS, filters, flags,
      );
    }
  }
}

/** du = what these tiles give the gradient of `u`. `turned` is the output matrix, transposed. */
// deno-fmt-ignore
export function winogradGradient(
  du: usize, x: usize, dy: usize, input: usize, turned: usize, tiles: usize, count: i32,
  size: i32, dilation: i32, channels: i32, filters: i32,
): void {
  const band = bandOf(channels, filters);
  const v = at(scratch, PACKED), dm = at(v, band * POINTS * channels);
  for (let first = 0; first < count; first += band, tiles = at(tiles, 3 * band)) {
    const taken = min(band, count - first);
    toPoints(v, input, x, tiles, taken, POINTS, size / 2, dilation, channels);
    toPoints(dm, turned, dy, tiles, taken, POINTS + 1 - size, 0, dilation, filters);
    for (let p = 0; p < POINTS; p++) {
      product(
        at(du, p * channels * filters), filters, 0, at(v, p * channels), POINTS * channels, 0,
        at(dm, p * filters), POINTS * filters, 0, channels, taken, filters,
        TURN_A | (first ? ACCUMULATE : 0),
      );
    }
  }
}
