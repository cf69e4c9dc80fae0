// A convolution's kernel is one product for each tap, that is, each distance that a filter sees.
import {
  ACCUMULATE,
  integersAt,
  kernels,
  type Layout,
  listsOf,
  type Workspace,
} from "../../engine/mod.ts";
import type { Product } from "./affine.ts";

/** The addresses of two lists of `count` rows, and where the tap's matrix starts in the weight. */
interface Tap {
  to: number;
  from: number;
  count: number;
  byte: number;
}

type Tapped = Product & { taps: Tap[]; size: number };
type Gradients = Record<"dx" | "dw", number>;

/** Below this share of non-zero cells, visiting each of them beats multiplying whole matrices. */
const SPARSE = 1 / 4;

/** Lists each row (`to`) that has a real row (`from`) `shift` steps later. No shift, no lists. */
export function neighbours(
  space: Workspace,
  layout: Layout,
  shift: number,
): Omit<Tap, "byte"> {
  if (shift === 0) return { to: 0, from: 0, count: layout.rows };
  const { offsets, positions } = listsOf(layout);
  const [to, from] = [space.list(layout.rows), space.list(layout.rows)];
  let count = 0;
  for (let b = 0; b < layout.batch; b++) {
    const end = offsets[b + 1];
    for (let row = offsets[b], other = row; row < end; row++) {
      const wanted = positions[row] + shift;
      while (other < end && positions[other] < wanted) other++;
      if (other === end || positions[other] !== wanted) continue;
      to.view[count] = row;
      from.view[count++] = other;
    }
  }
  return { to: to.address, from: from.address, count };
}

/** The gradients of the input and of the weight, from that of the output. */
export function tapGradients(space: Workspace, dz: number, tapped: Tapped): Gradients {
  const { x, weight, rows, inputs, units, taps, size } = tapped;
  const [dx, dw] = [space.zeros(rows * inputs), space.zeros(size * inputs * units)];
  // A maximum over steps passes its gradient to one step alone, and leaves the others zero.
  const cells = space.floats(rows * units);
  const limit = Math.floor(SPARSE * rows * units);
  const found = kernels.listNonZero(cells, dz, rows * units, limit);

  for (const tap of taps) {
    const { to, from, count, byte } = tap;
    const turned = space.transposed(weight + byte, inputs, units);
    if (found <= limit) {
      const dTurned = space.zeros(units * inputs);
      const sources = from && sourcesOf(space, tap, rows);
      kernels.sparseGradients(dx, dTurned, x, turned, dz, sources, cells, found, inputs, units);
      kernels.transpose(dw + byte, units, dTurned, inputs, units, inputs);
    } else {
      const take = (matrix: number, list: number, width: number): number => {
        if (!list) return matrix;
        const taken = space.floats(count * width);
        kernels.copyRows(taken, 0, matrix, list, count, width);
        return taken;
      };
      const [seen, changed] = [take(x, from, inputs), take(dz, to, units)];
      kernels.matmul(dx, from, dz, to, turned, 0, count, units, inputs, ACCUMULATE);
      kernels.weightGradient(dw + byte, seen, changed, count, inputs, units);
    }
  }
  return { dx, dw };
}

/** For every row, the row that this tap sees, or -1. */
function sourcesOf(space: Workspace, { to, from, count }: Tap, rows: number): number {
  const { address, view } = space.list(rows);
  const [targets, sources] = [integersAt(to, count), integersAt(from, count)];
  view.fill(-1);
  for (let i = 0; i < count; i++) view[targets[i]] = sources[i];
  return address;
}
