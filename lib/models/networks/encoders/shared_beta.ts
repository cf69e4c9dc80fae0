import { tf } from "../../../engine/mod.ts";
import { isBeta } from "../../few_durations.ts";
import type { Encoder } from "./encoder.ts";

/** An encoder of the row whose betas are those of a row of zeros. */
export function sharingBeta(encoder: Encoder): Encoder {
  return (scope, batch, ...rest) => {
    const betas = tf.tensor1d(Array.from({ length: scope.outputs }, (_, k) => Number(isBeta(k))));
    const own = encoder(scope, batch, ...rest);
    const shared = encoder(scope, { ...batch, row: tf.zerosLike(batch.row) }, ...rest);
    return tf.add(tf.mul(own, tf.sub(1, betas)), tf.mul(shared, betas));
  };
}
