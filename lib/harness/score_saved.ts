// Scoring with a model that came from a file, whose parts may not belong together.
import { InputError } from "../base/mod.ts";
import type { Dataset } from "../events/mod.ts";
import type { TrainedModel } from "./fit.ts";
import { fileOf } from "./fit_file.ts";
import { score as scoreTrusted, type ScoreOptions, type Table } from "./score.ts";

/**
 * Predictions for everyone whom the model's target scores, or for the rows of the data's labels, as
 * an Arquero table in order of `id`.
 */
export async function score(
  model: TrainedModel,
  data: Dataset,
  options: ScoreOptions = {},
): Promise<Table> {
  try {
    return await scoreTrusted(model, data, options);
  } catch (cause) {
    const path = fileOf(model);
    // A part that is missing or of the wrong size ends in one of these two.
    const misfit = cause instanceof TypeError || cause instanceof RangeError;
    if (path === undefined || !misfit) throw cause;
    const [reason] = cause.message.split("\n");
    throw new InputError(
      `Cannot score with ${path}: its parts do not fit together (${reason}). Fit again, and ` +
        "report it if the new fit fails too",
      { cause },
    );
  }
}
