import { fused, kernels, listsOf, tf } from "../../../engine/mod.ts";
import { dense } from "./dense.ts";
import { type Noise, noise, noiseFor } from "./dropout.ts";
import { type Masked, maskFor, readRows, zeroPadding } from "./mask.ts";
import { expectOptions } from "./options.ts";
import { expectCounts, layerError, type Scope, uniform } from "../scope.ts";

/** Options of {@linkcode attention}. */
export interface AttentionOptions extends Masked {
  /** How many heads share the width. */
  heads: number;
  /** The share of attention weights dropped in training. Default 0. */
  dropout?: number;
  /** Whether a step sees only itself and earlier steps. */
  causal?: boolean;
}

/**
 * Multi-head self-attention, `[batch, steps, width]` to the same: every real step takes a weighted
 * mean of the real steps of its sequence.
 *
 * @example
 * ```ts
 * import { attention, networkScope, tf } from "rowbeat";
 *
 * const scope = networkScope(new Map(), { seed: 0 });
 * attention(scope.at("attend"), tf.ones([2, 12, 16]), { heads: 2 }); // [2, 12, 16]
 * ```
 */
export function attention(scope: Scope, x: tf.Tensor, options: AttentionOptions): tf.Tensor {
  expectOptions(scope.path, options, ["heads", "dropout", "causal", "mask"]);
  const { heads, dropout = 0, causal = false } = options;
  expectCounts(scope.path, { heads });
  const mask = maskFor(scope.path, x, options.mask);
  const width = x.shape[2]!;
  if (width % heads !== 0) {
    throw layerError(scope.path, `${heads} heads must divide the width, which is ${width}`);
  }
  // PyTorch starts the three projections as one Xavier-uniform matrix, and the biases at zero.
  const start = { weight: uniform(Math.sqrt(6 / (4 * width))), bias: () => 0 };
  const qkv = dense(scope.at("qkv"), x, { units: 3 * width, mask, start });
  const mixed = attend({ qkv, mask }, { heads, causal, ...noiseFor(scope, dropout) });
  return dense(scope.at("out"), mixed, { units: width, mask, start: { bias: () => 0 } });
}

/** The most attention weights that are saved for the gradient: 128 MB. The rest are recomputed. */
const MOST_SAVED = 2 ** 25;

type Settings = Noise & { heads: number; causal: boolean; mostSaved?: number };

/** Attention between its projections: `[batch, steps, 3 * width]` to `[batch, steps, width]`. */
export const attend = fused<Record<"qkv" | "mask", tf.Tensor>, Settings>("Attention", {
  plain({ qkv, mask }, { heads, causal, rate, seed }) {
    const [batch, steps] = mask.shape;
    // Each [batch, heads, steps, size].
    const [queries, keys, values] = tf.split(qkv, 3, 2)
      .map((part) => tf.transpose(tf.reshape(part, [batch, steps, heads, -1]), [0, 2, 1, 3]));
    const scores = tf.div(tf.matMul(queries, keys, false, true), Math.sqrt(keys.shape[3]!));
    let visible = tf.reshape(mask, [batch, 1, 1, steps]);
    if (causal) {
      const places = tf.range(0, steps);
      visible = tf.mul(visible, tf.step(tf.sub(tf.expandDims(tf.add(places, 0.5), 1), places)));
    }
    const blocked = tf.mul(tf.sub(visible, 1), 1e9);
    let weights = tf.softmax(tf.add(scores, blocked)); // [batch, heads, queries, keys]
    if (rate > 0) {
      const factors = noise([batch, steps, heads, steps], { rate, seed });
      weights = tf.mul(weights, tf.transpose(factors, [0, 2, 3, 1]));
    }
    const mixed = tf.transpose(tf.matMul(weights, values), [0, 2, 1, 3]);
    return zeroPadding(tf.reshape(mixed, [batch, steps, -1]), mask);
  },

  kernel(space, { qkv, mask }, { heads, causal, rate, seed, mostSaved = MOST_SAVED }) {
    const { address, rows, width: wide, layout } = readRows(space, qkv, mask);
    const { offsets, positions, batch, steps } = layout!;
    const width = wide / 3;
    const starts = listsOf(layout!).offsets;
    let kept = 0, cells = 0;
    for (; space.differentiating && kept < batch; kept++) {
      const length = starts[kept + 1] - starts[kept];
      const more = heads * length * kernels.squareStride(length);
      if (cells + more > mostSaved) break;
      cells += more;
    }
    const scratch = (squares: number): number =>
      space.zeros((squares * steps + width) * kernels.squareStride(steps) + 8);
    const sizes = [batch, steps, width, heads, rate, seed, +causal] as const;
    const both = [space.floats(cells), kept, address, offsets, positions, ...sizes] as const;
    const output = space.floats(rows * width);
    kernels.attention(output, scratch(1), ...both);
    return {
      output,
      shape: [batch, steps, width],
      layout,
      gradient: (dy) => ({
        qkv() {
          const dQkv = space.floats(rows * wide);
          kernels.attentionGradient(dQkv, dy, scratch(3), ...both);
          return space.tensor(dQkv, qkv.shape, layout);
        },
      }),
    };
  },
});
