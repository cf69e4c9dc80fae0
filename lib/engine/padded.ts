import * as tf from "@tensorflow/tfjs";
import { describe, layoutOf, tensorOf } from "./backend.ts";
import { allocate, floatsAt, integersAt, release } from "./heap.ts";
import { leftPadded, listsOf, maskLayout } from "./layout.ts";

/** Sequences of different lengths, stored one after another. */
export interface Ragged {
  /** The row at which each sequence starts, and last the number of rows. */
  offsets: Int32Array;
  /** The length to pad to. No sequence is longer. */
  steps: number;
}

/** Numbers for each row of a {@linkcode Ragged}; `shape` is that of one row, `[]` for a scalar. */
export interface RaggedColumn {
  data: Float32Array | Int32Array;
  shape: [] | [number];
}

/**
 * The chosen sequences as tensors padded on the left: first the mask `[batch, steps]`, then one
 * `[batch, steps, ...shape]` for each column. The padding is never written unless an op asks.
 */
export function padLeft(
  { offsets, steps }: Ragged,
  { chosen, columns }: { chosen: Int32Array; columns: RaggedColumn[] },
): tf.Tensor[] {
  const starts = new Int32Array(chosen.length + 1);
  for (let b = 0; b < chosen.length; b++) {
    starts[b + 1] = starts[b] + offsets[chosen[b] + 1] - offsets[chosen[b]];
  }
  const layout = leftPadded(starts, steps);
  const ones = allocate(layout.rows);
  floatsAt(ones.address, layout.rows).fill(1);
  const mask = tensorOf(ones, { shape: [chosen.length, steps], layout });
  describe(mask, layout);
  release(ones);
  release(layout.block);

  const tensors = columns.map(({ data, shape }) => {
    const [width = 1] = shape;
    const dtype = data instanceof Int32Array ? "int32" : "float32";
    const block = allocate(layout.rows * width);
    // Copied as bits, so that this loop sees one kind of array.
    const from = new Int32Array(data.buffer, data.byteOffset, data.length);
    const to = integersAt(block.address, layout.rows * width);
    gather(to, { from, offsets, chosen, starts, width });
    const tensor = tensorOf(block, { shape: [...mask.shape, ...shape], layout, dtype });
    release(block);
    return tensor;
  });
  return [mask, ...tensors];
}

/** From this many cells in a sequence on, a call to copy it costs less than a loop. */
const LONG = 64;

type Lists = Record<"from" | "offsets" | "chosen" | "starts", Int32Array>;

/** Copies each chosen sequence from its row in `offsets` to its row in `starts`. */
function gather(
  to: Int32Array,
  { from, offsets, chosen, starts, width }: Lists & { width: number },
): void {
  if (to.length >= LONG * chosen.length) {
    return chosen.forEach((one, b) =>
      to.set(from.subarray(offsets[one] * width, offsets[one + 1] * width), starts[b] * width)
    );
  }
  // First each cell notes how far its source lies past that of the cell before. The copy then
  // has no branch to mispredict, and waits for many sequences at once.
  to.fill(1);
  for (let b = 0, next = 0; b < chosen.length; b++) {
    if (starts[b + 1] === starts[b]) continue;
    to[starts[b] * width] += (offsets[chosen[b]] - next) * width;
    next = offsets[chosen[b] + 1];
  }
  for (let cell = 0, source = -1; cell < to.length; cell++) to[cell] = from[source += to[cell]];
}

/** Copies of the lists of a mask's layout. On a device, the mask must have come from the host. */
export function realSteps(mask: tf.Tensor): ReturnType<typeof listsOf> {
  const onHeap = tf.getBackend() === "cpu";
  const [batch, steps] = mask.shape;
  const layout = onHeap ? layoutOf(mask) : maskLayout(mask.dataSync(), batch, steps);
  const { offsets, positions } = listsOf(layout);
  const copies = { offsets: offsets.slice(), positions: positions.slice() };
  if (!onHeap) release(layout.block);
  return copies;
}
