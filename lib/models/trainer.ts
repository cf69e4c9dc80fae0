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
  /** With `cosine` the rate falls to zero along half a cosine wave. Otherwise it stays. */
  schedule?: "cosine";
  /** Gradients are scaled down so that their joint length is at most this. */
  clip?: number;
  /** An epoch stops after this many examples, which are a fresh sample each time. */
  epochRows?: number;
}

/** What the trainer works on. */
export interface Problem {
  /** The network's weights, which are changed in place. */
  weights: Weights;
  /** How many training examples there are. */
  examples: number;
  /** How many pieces they are shuffled in, if not one by one. */
  pieces?: number;
  /** The loss on the chosen examples, or pieces, at this step of training. */
  loss(chosen: Int32Array, step: number): tf.Tensor;
  /** Called after each epoch, counting from 1. */
  onEpoch?: (epoch: number) => void;
}

/** A small training set gets smaller batches, so that it still takes enough steps to learn. */
const STEPS_AN_EPOCH = 15;
const SMALLEST_BATCH = 8;

/** Minimises the loss with Adam, over batches in an order that follows from the seed. */
export function train(problem: Problem, control: Control & { seed: number }): void {
  const { weights, examples, pieces = examples, loss, onEpoch } = problem;
  const { epochs, clip, weightDecay, epochRows = examples } = control;
  const order = indices(pieces);
  // Layers make their weights at first use, so the network runs once before there is an optimiser.
  tf.tidy(() => void loss(order.subarray(0, 2), 0));
  const variables = [...weights.values()].filter(({ trainable }) => trainable);
  if (variables.length === 0) {
    throw new InputError(
      "Cannot train the network: it has no weights. Make them with scope.weight",
    );
  }

  const enough = Math.max(SMALLEST_BATCH, Math.ceil(examples / STEPS_AN_EPOCH));
  const inPieces = (count: number): number => Math.ceil(count * pieces / examples);
  const batchSize = inPieces(Math.min(control.batchSize, enough));
  const epochSize = inPieces(Math.min(epochRows, examples));
  const steps = epochs * Math.ceil(epochSize / batchSize);
  const random = seededRandom(control.seed, "batches");
  const optimiser = adam(variables);
  try {
    for (let epoch = 1, step = 0; epoch <= epochs; epoch++) {
      random.shuffle(order);
      for (let first = 0; first < epochSize; first += batchSize, step++) {
        const chosen = order.subarray(first, first + batchSize);
        const left = control.schedule ? (1 + Math.cos(Math.PI * step / steps)) / 2 : 1;
        tf.tidy(() => {
          const gradients = gradientsOf(() => loss(chosen, step), variables);
          const settings = { rate: control.rate * left, weightDecay };
          optimiser.update(clip ? clipped(gradients, clip) : gradients, settings);
        });
      }
      onEpoch?.(epoch);
    }
  } finally {
    optimiser.dispose();
  }
}

/** The gradients, all scaled by one factor if their joint length is above `most`. */
export function clipped(gradients: tf.NamedTensorMap, most: number): tf.NamedTensorMap {
  let squares = 0;
  for (const gradient of Object.values(gradients)) {
    const values = gradient.dataSync();
    for (let i = 0; i < values.length; i++) squares += values[i] * values[i];
  }
  if (squares <= most * most) return gradients;
  const factor = tf.scalar(most / Math.sqrt(squares));
  return Object.fromEntries(
    Object.entries(gradients).map(([name, gradient]) => [name, tf.mul(gradient, factor)]),
  );
}
