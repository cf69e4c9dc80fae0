import { indices, type Matrix } from "../base/mod.ts";
import { tf } from "../engine/mod.ts";
import {
  learnRepresentation,
  learnRowScaling,
  represent,
  type RowSettings,
  type SequenceSettings,
  takeMatrixRows,
} from "../splits/mod.ts";
import { batchOf } from "./batch.ts";
import type { LearnerKind } from "./learner_kind.ts";
import { feedOf, inputsOf, type InputState } from "./network_inputs.ts";
import { blame, type CodeReference, loadEncoder } from "./own_code.ts";
import { networkScope, variableOf, type Weights } from "./scope.ts";
import { type Control, train } from "./trainer.ts";

export type { CodeReference };

/** An encoder and a head under the one trainer. */
export interface NetworkLearner {
  /** Tells learners apart. */
  kind: "network";
  /** A built-in encoder's name, or where to find the user's own. */
  encoder: string | CodeReference;
  /** How many numbers describe one step. */
  width: number;
  /** The features of the row. */
  row: RowSettings;
  /** The steps, unless the network reads only the row. A `history` is for the built-in GRU. */
  sequence?: SequenceSettings;
  /** Whether it is trained and scored with each sequence's contents permuted over its times. */
  twin?: boolean;
  /** How to train. */
  control: Control;
}

/** What a network learned. */
export interface NetworkState extends InputState {
  /** Each weight by its path. */
  weights: Record<string, { shape: number[]; values: Float32Array }>;
}

/** Examples scored at a time: enough to hide the cost of an op, few enough to stay in cache. */
const SCORING_BATCH = 512;

/** Trains and scores networks. */
export const networks: LearnerKind<NetworkLearner, NetworkState> = {
  balanced: true,

  async fit(learner, { training, head, headState, seed, onProgress }) {
    const encoder = await loadEncoder(learner.encoder);
    const row = learnRepresentation(learner.row, training);
    const learned = {
      row,
      scalings: learnRowScaling(represent(row, training)),
      sequence: learner.sequence && learnRepresentation(learner.sequence, training),
      twin: learner.twin ? { moves: "contents" as const, seed } : undefined,
    };
    const feed = feedOf(learned, training);
    const { labels } = training.examples;
    const { width, control } = learner;
    const outputs = head.width(headState);
    const weights: Weights = new Map();
    try {
      train({
        weights,
        examples: labels.rows,
        pieces: feed.pieces,
        loss(chosen, step) {
          const scope = networkScope(weights, { seed, width, outputs, step });
          const { batch, examples, weight } = feed.take(chosen, step);
          const loss = head.loss(
            encoder(scope, batch),
            takeMatrixRows(labels, examples),
            headState,
          );
          return weight === 1 ? loss : tf.mul(loss, weight);
        },
        onEpoch: (epoch) => onProgress?.(epoch / control.epochs),
      }, { ...control, seed });
      const saved = [...weights].map(([path, weight]) =>
        [path, { shape: weight.shape, values: weight.dataSync() }] as const
      );
      return { ...learned, weights: Object.fromEntries(saved) as NetworkState["weights"] };
    } catch (error) {
      throw blame(learner.encoder, error);
    } finally {
      tf.dispose([...weights.values()]);
    }
  },

  async logits(learner, state, query): Promise<Matrix> {
    const encoder = await loadEncoder(learner.encoder);
    const inputs = inputsOf(state, query);
    const { outputs } = query;
    const all = indices(inputs.row.rows);
    const weights: Weights = new Map(
      Object.entries(state.weights).map(([path, w]) => [path, variableOf(w.values, w.shape)]),
    );
    const scope = networkScope(weights, { seed: 0, width: learner.width, outputs });
    const data = new Float32Array(all.length * outputs);
    try {
      for (let first = 0; first < all.length; first += SCORING_BATCH) {
        const chosen = all.subarray(first, first + SCORING_BATCH);
        tf.tidy(() =>
          data.set(encoder(scope, batchOf(inputs, chosen)).dataSync(), first * outputs)
        );
      }
    } catch (error) {
      throw blame(learner.encoder, error);
    } finally {
      tf.dispose([...weights.values()]);
    }
    return { rows: all.length, columns: outputs, data };
  },
};
