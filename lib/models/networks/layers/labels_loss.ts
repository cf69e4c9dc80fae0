// The loss of any mix of responses. Each family costs A(z) - y z, whose gradient is its mean minus
// y.
import { floatsAt, fused, kernels, tf, Workspace } from "../../../engine/mod.ts";
import { lossPass } from "./loss_pass.ts";

/** The logits of one response. */
export interface Block {
  /** Logistic, softmax, half the squared error, or Poisson. */
  kind: "binary" | "class" | "continuous" | "count";
  /** Its first column. */
  first: number;
  /** Its number of columns, which only for a class is above 1. */
  width: number;
}

/** All are `[batch, outputs]`. A class is one-hot, with one weight in all its columns. */
type Inputs<Values> = Record<"logits" | "targets" | "weights", Values>;

/** Past this logit a count's e^z goes on as a straight line, so that it cannot overflow. */
export const LOG_RATE_LIMIT = 15;

/** Cells that are copied to the kernels' heap at a time, few enough to stay in the cache. */
const BAND = 2 ** 14;

/** For the families of one logit, the mean that it stands for and A(z). */
const FAMILIES = {
  continuous: { mean: (z: number) => z, cumulant: (z: number) => z * z / 2 },
  binary: {
    mean: (z: number) => 1 / (1 + Math.exp(-z)),
    cumulant: (z: number) => Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z))),
  },
  count: {
    mean: (z: number) => Math.exp(Math.min(z, LOG_RATE_LIMIT)),
    cumulant: (z: number) =>
      Math.exp(Math.min(z, LOG_RATE_LIMIT)) * (1 + Math.max(0, z - LOG_RATE_LIMIT)),
  },
};

/** Replaces a block's logits, in rows of `outputs` cells, by their means. Gives each row's A(z). */
export function toMeans(
  { kind, first, width }: Block,
  { cells, outputs }: { cells: Float32Array; outputs: number },
): Float64Array {
  const cumulants = new Float64Array(cells.length / outputs);
  if (kind !== "class") {
    const { mean, cumulant } = FAMILIES[kind];
    for (let row = 0, at = first; at < cells.length; row++, at += outputs) {
      cumulants[row] = cumulant(cells[at]);
      cells[at] = mean(cells[at]);
    }
    return cumulants;
  }
  const [space, most] = [new Workspace(), Math.ceil(BAND / outputs)];
  const [band, logSums] = [space.floats(most * outputs), space.floats(most)];
  for (let row = 0; row < cumulants.length; row += most) {
    const some = cells.subarray(row * outputs, (row + most) * outputs);
    floatsAt(band, some.length).set(some);
    kernels.softmaxRows(band + 4 * first, logSums, some.length / outputs, width, outputs);
    some.set(floatsAt(band, some.length));
    cumulants.set(floatsAt(logSums, some.length / outputs), row);
  }
  space.close();
  return cumulants;
}

/** The weighted sum of the costs, and each logit's mean. Columns in no block cost nothing. */
export function labelCosts(
  { logits, targets, weights }: Inputs<Float32Array>,
  { blocks, outputs }: { blocks: Block[]; outputs: number },
): { loss: number; means: Float32Array } {
  const means = logits.slice();
  const cumulants = blocks.map((block) => toMeans(block, { cells: means, outputs }));
  let loss = 0;
  for (let row = 0; row * outputs < logits.length; row++) {
    for (let b = 0; b < blocks.length; b++) {
      const at = row * outputs + blocks[b].first;
      let cost = cumulants[b][row];
      for (let i = at; i < at + blocks[b].width; i++) cost -= targets[i] * logits[i];
      loss += weights[at] * cost;
    }
  }
  return { loss, means };
}

/** The weighted sum of the blocks' costs. A missing label has weight 0 and any finite target. */
export const labelsLoss: (inputs: Inputs<tf.Tensor>, blocks: Block[]) => tf.Tensor = fused<
  Inputs<tf.Tensor>,
  Block[]
>("Labels", {
  plain: ({ logits, targets, weights }, blocks) =>
    tf.addN(blocks.map(({ kind, first, width }) => {
      const [z, y] = [logits, targets].map((x) => tf.slice(x, [0, first], [-1, width]));
      const cost = tf.sub(CUMULANTS[kind](z), tf.sum(tf.mul(y, z), 1, true));
      return tf.sum(tf.mul(tf.slice(weights, [0, first], [-1, 1]), cost));
    })),

  kernel(space, inputs, blocks) {
    const { size, shape } = inputs.logits;
    const [logits, targets, weights] = [inputs.logits, inputs.targets, inputs.weights]
      .map((tensor) => floatsAt(space.read(tensor), size));
    const { loss, means } = labelCosts({ logits, targets, weights }, {
      blocks,
      outputs: shape[1]!,
    });
    const [output, gradients] = [space.floats(1), space.floats(size)];
    floatsAt(output, 1)[0] = loss;
    const cells = floatsAt(gradients, size);
    for (let i = 0; i < size; i++) cells[i] = weights[i] * (means[i] - targets[i]);
    return lossPass(space, { output, gradients, logits: inputs.logits });
  },
});

/** Each family's A(z), from `[batch, width]` to `[batch, 1]`. */
const CUMULANTS: Record<Block["kind"], (z: tf.Tensor) => tf.Tensor> = {
  binary: (z) => tf.softplus(z),
  class: (z) => tf.logSumExp(z, 1, true),
  continuous: (z) => tf.mul(tf.square(z), 0.5),
  count(z) {
    const excess = tf.relu(tf.sub(z, LOG_RATE_LIMIT));
    return tf.mul(tf.exp(tf.sub(z, excess)), tf.add(excess, 1));
  },
};
