// What the series encoders have in common: the checks of their options, and their last two layers.
import * as v from "valibot";
import { wholeNumber } from "../../base/mod.ts";
import type { tf } from "../../engine/mod.ts";
import { dense, dropout } from "../layers/mod.ts";
import type { Scope } from "../scope.ts";

const LIST = "a list of 1 to 16 whole numbers";
const SHARE = "a number from 0 to below 1";

/** A schema for a number for each layer or stage, such as its width. */
export const COUNTS: v.GenericSchema<number[]> = v.pipe(
  v.array(wholeNumber(1, 4096), LIST),
  v.minLength(1, LIST),
  v.maxLength(16, LIST),
);

/** A schema for the steps that a filter or a pool spans. */
export const SPAN: v.GenericSchema<number> = wholeNumber(1, 255);

/** A schema for a dropout rate. */
export const RATE: v.GenericSchema<number> = v.pipe(
  v.number(SHARE),
  v.check((rate) => rate >= 0 && rate < 1, SHARE),
);

/** From each series' summary, `[batch, width]`, to one logit for each output of the head. */
export function jointHead(scope: Scope, summary: tf.Tensor, { rate }: { rate: number }): tf.Tensor {
  const kept = dropout(scope.at("drop"), summary, { rate });
  return dense(scope.at("out"), kept, { units: scope.outputs });
}
