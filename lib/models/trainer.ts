// The one training loop, for every network and every head.
import { indices, InputError, seededRandom } from "../base/mod.ts";
import { gradientsOf, tf } from "../engine/mod.ts";
import { adam } from "./adam.ts";
import type { Weights } from "./scope.ts";

/** How a network is trained. */
export interface Control {
  /** Passes over the training examples. */
  epochs: number;
  /** Examples a step, at most. */
  batchSize: number;
  /** Adam's learning rate. */
  rate: number;
  /** AdamW's decoupled weight decay. */
  weightDecay: number;
}

/** What the trainer works on. */
export interface Problem {
  /** The network's weights, which are changed in place. */
  weights: Weights;
  /** How many training examples there are. */
  examples: number;
  /** The loss on the chosen examples at this step of training. */
  loss(chosen: Int32Array, step: number): tf.Tensor;
  /** Called after each epoch, counting from 1. */
  onEpoch?: (epoch: number) => void;
}

/** A small training set gets smaller batches, so that it still takes enough steps to learn. */
const STEPS_AN_EPOCH = 15;
const SMALLEST_BATCH = 8;

/** Minimises the loss with Adam, over batches in an order that follows from the seed. */
export function train(problem: Problem, control: Control & { seed: number }): void {
  const { weights, examples, loss, onEpoch } = problem;
  const order = indices(examples);
  // Layers make their weights at first use, so the network runs once before there is an optimiser.
  tf.tidy(() => void loss(order.subarray(0, 2), 0));
  const variables = [...weights.values()];
  if (variables.length === 0) {
    throw new InputError(
      "Cannot train the network: it has no weights. Make them with scope.weight",
    );
  }

  const enough = Math.max(SMALLEST_BATCH, Math.ceil(examples / STEPS_AN_EPOCH));
  const batchSize = Math.min(control.batchSize, enough);
  const random = seededRandom(control.seed, "batches");
  const optimiser = adam(variables);
  try {
    for (let epoch = 1, step = 0; epoch <= control.epochs; epoch++) {
      random.shuffle(order);
      for (let first = 0; first < examples; first += batchSize, step++) {
        const chosen = order.subarray(first, first + batchSize);
        tf.tidy(() => optimiser.update(gradientsOf(() => loss(chosen, step), variables), control));
      }
      onEpoch?.(epoch);
    }
  } finally {
    optimiser.dispose();
  }
}
