import * as v from "valibot";
import { tf } from "../../engine/mod.ts";
import { zeroPadding } from "../layers/mask.ts";
import { dense, dropout } from "../layers/mod.ts";
import type { Encoder } from "./encoder.ts";
import { COUNTS, jointHead, RATE } from "./series_parts.ts";

/** The architecture of `series-mlp`. */
export interface SeriesMlp {
  /** The width of each hidden layer. Default 512, 256. */
  hidden?: number[];
  /** The share dropped after each hidden layer. Default 0.3. */
  dropout?: number;
}

/** Checks a {@linkcode SeriesMlp} and fills in its defaults. */
export const SERIES_MLP: v.GenericSchema<SeriesMlp, Required<SeriesMlp>> = v.strictObject({
  hidden: v.optional(COUNTS, [512, 256]),
  dropout: v.optional(RATE, 0.3),
});

/** Dense layers on all channels of all steps at once. Each step has weights of its own. */
export function seriesMlpEncoder({ hidden, dropout: rate }: Required<SeriesMlp>): Encoder {
  return (scope, { numbers, mask, length }) => {
    // There are weights for `length` steps, counted back from the latest.
    const [batch, steps, channels] = numbers.shape;
    const latest = tf.slice(zeroPadding(numbers, mask), [0, Math.max(steps - length, 0), 0]);
    const padded = tf.pad(latest, [[0, 0], [Math.max(length - steps, 0), 0], [0, 0]]);
    let x: tf.Tensor = tf.reshape(padded, [batch, length * channels]);
    hidden.forEach((units, i) => {
      if (i > 0) x = dropout(scope.at(`drop${i}`), x, { rate });
      x = dense(scope.at(`hidden${i + 1}`), x, { units, relu: true });
    });
    return jointHead(scope, x, { rate });
  };
}
