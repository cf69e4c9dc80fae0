import { kernels, type Pass, type tf, type Workspace } from "../../engine/mod.ts";

/** The pass of a loss whose kernel has already found its `slopes`, one for each logit. */
export function lossPass(
  space: Workspace,
  { output, slopes, logits }: { output: number; slopes: number; logits: tf.Tensor },
): Pass<{ logits: tf.Tensor }> {
  return {
    output,
    shape: [],
    gradient: (dy) => ({
      logits() {
        const dLogits = space.floats(logits.size);
        kernels.scaleBy(dLogits, slopes, dy, logits.size);
        return space.tensor(dLogits, logits.shape);
      },
    }),
  };
}
