import { checkSettings, deepStacks, InputError, lookUp } from "../../base/mod.ts";
import { expectFinite, tf } from "../../engine/mod.ts";
import { importCustom } from "../custom_code.ts";
import type { ModelEntry } from "../entry.ts";
import type { NetworkLearner } from "../learner.ts";
import type { Encoder } from "./encoders/encoder.ts";
import { sharingBeta } from "./encoders/shared_beta.ts";
import { formatShape } from "./scope.ts";
import { MODELS } from "../registry.ts";

/** A built-in network's entry, in its sized form or the course's. */
export function entryOf(name: string, { sized }: Pick<NetworkLearner, "sized">): ModelEntry {
  const entry = lookUp(MODELS, name, "encoder");
  return { ...entry, ...sized && entry.sized };
}

/** A built-in encoder by its name, or a custom one, whose logits are then checked at each use. */
export async function loadEncoder(
  learner: Pick<NetworkLearner, "encoder" | "sized" | "architecture" | "sharedBeta">,
): Promise<Encoder> {
  const { encoder, sized, architecture = {}, sharedBeta } = learner;
  if (typeof encoder === "string") {
    const entry = entryOf(encoder, { sized });
    const built = await (entry.encoder as () => Promise<Encoder<unknown>>)();
    const parameters = entry.parameters && checkSettings(entry.parameters, architecture);
    const bound: Encoder = (scope, batch) => built(scope, batch, parameters);
    return sharedBeta ? sharingBeta(bound) : bound;
  }
  const found = await importCustom(encoder, "encoder");
  if (typeof found !== "function") {
    const why = encoder.held
      ? "its code must be a function"
      : `${encoder.module} must export a function of that name`;
    throw new InputError(`Cannot find the encoder "${encoder.export}": ${why}`);
  }
  return (scope, batch) => {
    using _stacks = deepStacks();
    const logits: unknown = found(scope, batch, architecture);
    const wanted = [batch.row.shape[0], scope.outputs];
    const shape = logits instanceof tf.Tensor ? logits.shape : undefined;
    if (!shape || !tf.util.arraysEqual(shape, wanted)) {
      const given = shape ? `has ${formatShape(shape)}` : "it returns no tensor";
      throw new InputError(`its logits must have shape ${formatShape(wanted)}, and ${given}`);
    }
    const why = "its logits must be finite, and are not. Look for a division by zero";
    expectFinite(logits as tf.Tensor, () => new InputError(why));
    return logits as tf.Tensor;
  };
}
