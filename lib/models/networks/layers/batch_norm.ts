import { lookUp } from "../../../base/mod.ts";
import { floatsAt, fused, split, sumInShares, tf } from "../../../engine/mod.ts";
import { GELU_COST, plainGelu } from "./gelu.ts";
import { type Masked, maskFor, readRows, zeroPadding } from "./mask.ts";
import { expectOptions } from "./options.ts";
import { momentsOf } from "./moments.ts";
import { layerError, type Scope } from "../scope.ts";

const EPSILON = 1e-5;

/** Each activation's number in assembly/batch_norm.ts, its cost and its plain definition. */
const ACTIVATIONS = {
  none: { code: 0, cost: 8, plain: (x: tf.Tensor): tf.Tensor => x },
  relu: { code: 1, cost: 8, plain: (x: tf.Tensor): tf.Tensor => tf.relu(x) },
  gelu: { code: 2, cost: GELU_COST, plain: plainGelu },
};

/** Options of {@linkcode batchNorm}. */
export interface BatchNormOptions extends Masked {
  /** What follows. Default `none`. */
  activation?: "none" | "relu" | "gelu";
  /** How far the running statistics move towards each batch's. Default 0.1. */
  momentum?: number;
}

/**
 * Brings each channel, which is the last axis, to mean 0 and variance 1, then scales and shifts it
 * by learned weights. Training uses the statistics of the batch's real steps, and keeps running
 * averages of them. Scoring uses those averages, so that no score depends on its batch.
 *
 * @example
 * ```ts
 * import { batchNorm, networkScope, tf } from "rowbeat";
 *
 * const scope = networkScope(new Map(), { seed: 0, step: 0 });
 * batchNorm(scope.at("norm"), tf.tensor([[[10], [30]]])).print(); // -1, 1
 * ```
 */
export function batchNorm(scope: Scope, x: tf.Tensor, options: BatchNormOptions = {}): tf.Tensor {
  expectOptions(scope.path, options, ["activation", "momentum", "mask"]);
  const { mask, momentum = 0.1 } = options;
  if (!(momentum >= 0 && momentum <= 1)) {
    throw layerError(scope.path, `its momentum must be from 0 to 1, and is ${momentum}`);
  }
  const activation = lookUp(ACTIVATIONS, options.activation ?? "none", "activation");
  const shape = x.shape.slice(-1);
  const inputs = {
    x,
    scale: scope.weight("scale", shape, () => 1),
    shift: scope.weight("shift", shape, () => 0),
    mask: mask && maskFor(scope.path, x, mask),
  };
  const [mean, variance] = [scope.buffer("mean", shape, 0), scope.buffer("variance", shape, 1)];
  if (!scope.training) return batchNormOp(inputs, { activation, running: { mean, variance } });

  const seen: Seen = { count: 0, mean: [], variance: [] };
  const y = batchNormOp(inputs, { activation, seen });
  const follow = (running: tf.Variable, found: Seen["mean"], factor: number): void => {
    if (found instanceof tf.Tensor) {
      const change = (): tf.Tensor => tf.sub(tf.mul(found, factor), running);
      return tf.tidy(() => running.assign(tf.add(running, tf.mul(change(), momentum))));
    }
    const moved = running.dataSync().map((old, j) => old + momentum * (factor * found[j] - old));
    tf.tidy(() => running.assign(tf.tensor(moved)));
  };
  // As in PyTorch, the running variance is the unbiased one, which a single step does not have.
  if (seen.count > 1) {
    follow(mean, seen.mean, 1);
    follow(variance, seen.variance, seen.count / (seen.count - 1));
  }
  if (seen.mean instanceof tf.Tensor) tf.dispose([seen.mean, seen.variance as tf.Tensor]);
  return y;
}

type Inputs = Record<"x" | "scale" | "shift", tf.Tensor> & { mask?: tf.Tensor };
/** A batch's count of real steps, and each channel's mean and biased variance over them. */
type Seen = { count: number } & Record<"mean" | "variance", ArrayLike<number> | tf.Tensor>;
type Moments = Record<"mean" | "variance", tf.Tensor>;
/** Scoring gives `running`. Training gives `seen`, for the op to fill in. */
type Settings = { activation: typeof ACTIVATIONS.none; running?: Moments; seen?: Seen };

function plainMoments({ x, mask }: Inputs, seen: Seen): Moments {
  const width = x.shape.at(-1)!;
  const count = mask ? mask.dataSync().filter(Boolean).length : x.size / width;
  const average = (values: tf.Tensor): tf.Tensor =>
    tf.div(tf.sum(tf.reshape(zeroPadding(values, mask), [-1, width]), 0), Math.max(count, 1));
  const mean = average(x);
  const variance = average(tf.square(tf.sub(x, mean)));
  Object.assign(seen, { count, mean: tf.keep(mean), variance: tf.keep(variance) });
  return { mean, variance };
}

const batchNormOp = fused<Inputs, Settings>("BatchNorm", {
  plain(inputs, { activation, running, seen }) {
    const { x, scale, shift, mask } = inputs;
    const { mean, variance } = running ?? plainMoments(inputs, seen!);
    const normalised = tf.div(tf.sub(x, mean), tf.sqrt(tf.add(variance, EPSILON)));
    return zeroPadding(activation.plain(tf.add(tf.mul(normalised, scale), shift)), mask);
  },

  kernel(space, { x, scale, shift, mask }, { activation: { code, cost }, running, seen }) {
    const { address, rows, width, layout } = readRows(space, x, mask);
    const [mean, variance] = running
      ? [space.read(running.mean), space.read(running.variance)]
      : momentsOf(space, { address, rows, width });
    if (seen) {
      seen.count = rows;
      seen.mean = floatsAt(mean, width).slice();
      seen.variance = floatsAt(variance, width).slice();
    }
    const inverse = space.zeros(width);
    floatsAt(inverse, width).set(floatsAt(variance, width).map((v) => 1 / Math.sqrt(v + EPSILON)));
    const given = [mean, inverse, space.read(scale)] as const, offset = space.read(shift);
    const from = (block: number, row: number): number => block + 4 * row * width;
    const output = space.floats(rows * width);
    split("batchNorm", {
      count: rows,
      cost: cost * rows * width,
      slice: (i, n) => [from(output, i), from(address, i), ...given, offset, n, width, code],
    });
    return {
      output,
      shape: x.shape,
      layout,
      gradient(dy) {
        const dx = space.floats(rows * width);
        const [dScale, dShift] = sumInShares(space, {
          kernel: "activationGradient",
          rows,
          width,
          sums: 2,
          // deno-fmt-ignore
          share: ([a, b], i, n) => [
            from(dx, i), a, b, from(dy, i), from(address, i), ...given, offset, n, width, code,
          ],
        });
        split("batchNormGradient", {
          count: rows,
          cost: ACTIVATIONS.none.cost * rows * width,
          // deno-fmt-ignore
          slice: (i, n) => [
            from(dx, i), dScale, dShift, from(address, i), ...given, n, width, running ? 0 : rows,
          ],
        });
        return {
          x: () => space.tensor(dx, x.shape, layout),
          scale: () => space.tensor(dScale, [width]),
          shift: () => space.tensor(dShift, [width]),
        };
      },
    };
  },
});
