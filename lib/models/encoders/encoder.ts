import type { tf } from "../../engine/mod.ts";
import type { Batch } from "../batch.ts";
import type { Scope } from "../scope.ts";

/** A network: from a batch to logits `[batch, scope.outputs]`, with its weights in `scope`. */
export type Encoder = (scope: Scope, batch: Batch) => tf.Tensor;
