import * as v from "valibot";
import { checkSettings, numberBetween } from "../../base/mod.ts";
import type { RidgeLearner } from "../../models/mod.ts";
import type { SeriesSettings } from "../../splits/mod.ts";

const OPTIONS = v.strictObject({ l2: v.optional(numberBetween(1e-6, 1e12), 10) });

/** The learner of `ridge`. On a series it reads the flattened bins. */
export function ridgeOf(
  { series, architecture = {} }: { series?: SeriesSettings; architecture?: object },
): RidgeLearner {
  const row = series ? { kind: "bins", ...series } as const : { kind: "row" } as const;
  return { kind: "ridge", row, ...checkSettings(OPTIONS, architecture) };
}
