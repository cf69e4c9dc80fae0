import { floatsAt, fused, kernels, tf, Workspace } from "../../../engine/mod.ts";
import { type Masked, maskFor, readRows, zeroPadding } from "./mask.ts";
import { expectOptions } from "./options.ts";
import { layerError, type Scope } from "../scope.ts";

/** Options of {@linkcode dropout}. */
export interface DropoutOptions extends Masked {
  /** The share of elements to drop. */
  rate: number;
}

/**
 * In training, zeroes a random share of `x` and scales up the rest. Otherwise returns `x`.
 *
 * @example
 * ```ts
 * import { dropout, networkScope, tf } from "rowbeat";
 *
 * const scope = networkScope(new Map(), { seed: 0, step: 0 });
 * dropout(scope.at("drop"), tf.ones([2, 8]), { rate: 0.5 }).print();
 * ```
 */
export function dropout(scope: Scope, x: tf.Tensor, options: DropoutOptions): tf.Tensor {
  expectOptions(scope.path, options, ["rate", "mask"]);
  const { rate, mask } = options;
  const settings = noiseFor(scope, rate);
  if (settings.rate === 0) return x;
  return dropoutOp({ x, mask: mask && maskFor(scope.path, x, mask) }, settings);
}

/** Which elements one use of dropout drops. */
export interface Noise {
  rate: number;
  seed: number;
}

/** The noise of this scope in this step. Outside training nothing is dropped. */
export function noiseFor(scope: Scope, rate: number): Noise {
  if (rate >= 0 && rate < 1) return { rate: scope.training ? rate : 0, seed: scope.seed() };
  throw layerError(
    scope.path,
    `its dropout rate must be at least 0 and below 1, ` +
      `and is ${rate}`,
  );
}

/** What dropout multiplies by: 0 or 1 / (1 - rate), in the same pattern as the kernels draw. */
export function noise(shape: number[], { rate, seed }: Noise): tf.Tensor {
  const count = tf.util.sizeFromShape(shape);
  const space = new Workspace();
  const factors = space.floats(count);
  floatsAt(factors, count).fill(1);
  kernels.dropout(factors, factors, 0, 1, count, rate, seed);
  const tensor = space.tensor(factors, shape);
  space.close();
  return tensor;
}

const dropoutOp = fused<{ x: tf.Tensor; mask?: tf.Tensor }, Noise>("Dropout", {
  plain: ({ x, mask }, settings) => zeroPadding(tf.mul(x, noise(x.shape, settings)), mask),

  kernel(space, { x, mask }, { rate, seed }) {
    const { address, rows, width, layout } = readRows(space, x, mask);
    const drop = (from: number): number => {
      const to = space.floats(rows * width);
      kernels.dropout(to, from, layout?.positions ?? 0, rows, width, rate, seed);
      return to;
    };
    return {
      output: drop(address),
      shape: x.shape,
      layout,
      gradient: (dy) => ({ x: () => space.tensor(drop(dy), x.shape, layout) }),
    };
  },
});
