import type { InputError } from "../../../base/mod.ts";
import { tf } from "../../../engine/mod.ts";
import type { Batch } from "../batch.ts";
import { layerError } from "../scope.ts";

// deno-fmt-ignore
const OF_A_BATCH: Record<keyof Batch, true> = {
  tokens: true, fields: true, recency: true, numbers: true, mask: true, row: true,
  vocabulary: true, length: true, reads: true, contents: true, younger: true, tfidf: true,
};

/** Refuses what a layer would ignore. It takes the `known` options, and a whole batch. */
export function expectOptions(layer: string, options: unknown, known: string[] = ["mask"]): void {
  const refusal = (cause: string): InputError =>
    layerError(layer, `${cause}. It takes { ${known.join(", ")} }`);
  if (options instanceof tf.Tensor) {
    throw refusal("its options must be an object, and are a tensor");
  }
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw refusal(`its options must be an object, and are ${JSON.stringify(options)}`);
  }
  const isBatch = "row" in options && "mask" in options;
  for (const name in options) {
    if (known.includes(name) || (isBatch && name in OF_A_BATCH)) continue;
    throw refusal(`it has no option "${name}"`);
  }
}
