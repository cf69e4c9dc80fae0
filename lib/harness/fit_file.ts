import * as v from "valibot";
import { InputError, systemReason, writeFiles } from "../base/mod.ts";
import { decodeSaved, encodeSaved } from "../models/mod.ts";
import type { TrainedModel } from "./fit.ts";

/**
 * Saves a trained model as one file of plain data. A failure leaves any earlier file whole.
 *
 * @example
 * ```ts
 * import { fit, loadFit, saveFit, simulateCompany } from "rowbeat";
 *
 * const path = Deno.makeTempFileSync();
 * saveFit(path, await fit(simulateCompany({ customers: 3000 }), { model: "gbt" }));
 * console.log(loadFit(path).name);
 * ```
 */
export function saveFit(path: string, model: TrainedModel): void {
  writeFiles({ [path]: encodeSaved(model) });
}

const TRAINED = v.object({
  name: v.string(),
  shape: v.object({ values: v.array(v.string()) }),
  target: v.object({ target: v.string() }),
  fit: v.object({
    learner: v.object({ kind: v.string() }),
    task: v.object({ head: v.string(), responses: v.array(v.string()) }),
    state: v.object({}),
  }),
});

/** Opens a saved fit. One with an encoder of your own needs `code`: the URL of its module. */
export function loadFit(path: string, { code = "" }: { code?: string } = {}): TrainedModel {
  const saved = decodeSaved(bytesOf(path), { name: path, module: code });
  if (v.is(TRAINED, saved)) return saved as unknown as TrainedModel;
  throw new InputError(`Cannot load ${path}: it holds no trained model. Fit again`);
}

function bytesOf(path: string): Uint8Array {
  try {
    return Deno.readFileSync(path);
  } catch (error) {
    throw new InputError(`Cannot load ${path}: ${systemReason(error)}. Check the path`);
  }
}
