import { batchesOf, indices, InputError, type Matrix } from "../../base/mod.ts";
import { numbersOf, type Pausing, runOnBackend, tf } from "../../engine/mod.ts";
import {
  independentExamples,
  learnRepresentation,
  learnRowScaling,
  represent,
  spreadOver,
} from "../../features/mod.ts";
import { takeMatrixRows, type Training } from "../../targets/mod.ts";
import { blame } from "../custom_code.ts";
import type { NetworkLearner } from "../learner.ts";
import type { LearnerKind } from "../learner_kind.ts";
import type { Batches } from "./batches.ts";
import { networkCauses } from "./causes.ts";
import type { Encoder } from "./encoders/encoder.ts";
import { loadEncoder } from "./load_encoder.ts";
import { type InputState, scoringBatches, trainingBatches } from "./network_inputs.ts";
import { BATCH_STEPS, judgedOn, luckOf, networkRounds, planTraining } from "./rounds.ts";
import { networkScope, variableOf, type Weights } from "./scope.ts";
import { train } from "./trainer.ts";

/** What a network learned. */
export interface NetworkState extends InputState {
  /** Each weight by its path. */
  weights: Record<string, { shape: number[]; values: Float32Array }>;
  /** Added to the logits, unless its classes were weighted. */
  start?: number[];
  /** If it was sized from the data: the round whose weights these are. */
  rounds?: number;
}

/** Examples scored at a time: enough to hide the cost of an op, few enough to stay in cache. */
const SCORING_BATCH = 512;

/** Trains and scores networks. */
export const networks: LearnerKind<NetworkLearner, NetworkState> = {
  balanced: ({ sized }) => !sized,
  rounds: networkRounds,
  causes: networkCauses,

  async fit(learner, fitting) {
    const { head, headState, seed, onProgress } = fitting;
    const encoder = await loadEncoder(learner);
    const { width, sized } = learner;
    const { training, heldOut, control } = planTraining(learner, fitting);
    const row = learnRepresentation(learner.row, training);
    // Bins are shrunk by how few the examples are.
    const examples = independentExamples(row, training);
    const learned = {
      row,
      scalings: learnRowScaling(represent(row, { ...training, examples })),
      sequence: learner.sequence && learnRepresentation(learner.sequence, training),
      twin: learner.twin ? { moves: "contents" as const, seed } : undefined,
    };
    const outputs = head.width(headState);
    const weights: Weights = new Map();
    // With its classes unweighted, a network would spend its first epochs on the base rate.
    const start = fitting.member || sized
      ? head.objective(training.examples.labels, headState).start
      : undefined;

    /** Some examples in pieces, and their loss: in training at a step, or else as in scoring. */
    function problemOf(part: Training, network = encoder): Part {
      const { pieces, steps, take } = trainingBatches(learned, part);
      return {
        ...{ pieces, steps, examples: part.examples.labels.rows },
        loss(chosen, step) {
          const scope = networkScope(weights, { seed, width, outputs, step });
          const { batch, examples, weight } = take(chosen, step ?? 0);
          const labels = takeMatrixRows(part.examples.labels, examples);
          const loss = head.loss(shifted(network(scope, batch), start), labels, headState);
          return weight === 1 ? loss : tf.mul(loss, weight);
        },
      };
    }

    function* learning(): Pausing<NetworkState> {
      const [problem, held] = [problemOf(training), heldOut && problemOf(heldOut)];
      const judging = { ...learner, most: judgedOn(control, training) };
      const ceiling = sized && heldOut
        ? (yield* meanLoss(problemOf(heldOut, firstGuess), judging)) - luckOf(fitting, heldOut)
        : undefined;
      const rounds = yield* train({
        ...{ ...problem, weights, ceiling, onProgress },
        ...sized && { room: Math.max(2, Math.ceil(BATCH_STEPS / problem.steps)) },
        heldOutLoss: held && (() => meanLoss(held, judging)),
      }, { ...control, seed });
      const values = yield [...weights.values()];
      const saved = [...weights].map((
        [path, { shape }],
        i,
      ) => [path, { shape, values: values[i] }]);
      return {
        ...learned,
        ...start && { start },
        ...sized && { rounds },
        weights: Object.fromEntries(saved),
      };
    }
    return run(learning(), { learner, weights });
  },

  async logits(learner, state, query): Promise<Matrix> {
    const encoder = await loadEncoder(learner);
    const { pieces, steps, take } = scoringBatches(state, query);
    const { outputs } = query;
    const rows = query.examples.entities.length;
    const weights: Weights = new Map();
    const scope = networkScope(weights, { seed: 0, width: learner.width, outputs });

    function* scoring(): Pausing<Matrix> {
      for (const [path, { values, shape }] of Object.entries(state.weights)) {
        weights.set(path, variableOf(values, shape));
      }
      const data = new Float32Array(rows * outputs);
      for (const chosen of batchesOf(indices(pieces), scoredAtOnce(steps))) {
        let examples = chosen;
        const logits = yield* numbersOf(() => {
          const taken = take(chosen, 0);
          examples = taken.examples;
          return shifted(encoder(scope, taken.batch), state.start);
        });
        logits.forEach((logit, i) =>
          data[examples[Math.floor(i / outputs)] * outputs + i % outputs] = logit
        );
      }
      // A layer makes any weight that it lacks, at random.
      const untrained = weights.keys().find((path) => !Object.hasOwn(state.weights, path));
      if (untrained !== undefined) {
        throw new InputError(
          `Cannot score: the network uses the weight "${untrained}", which the fit never trained. ` +
            "Fit again",
        );
      }
      return { rows, columns: outputs, data };
    }
    return run(scoring(), { learner, weights });
  },
};

/** Some examples in pieces, with their loss. */
interface Part extends Pick<Batches, "pieces" | "steps"> {
  examples: number;
  loss(chosen: Int32Array, step?: number): tf.Tensor;
}

const firstGuess: Encoder = ({ outputs }, { row }) => tf.zeros([row.shape[0], outputs]);

/** The loss on held-out examples. A sized network measures it on a fixed sample, if they are many. */
function* meanLoss(
  held: Part,
  { sized, control, most }: NetworkLearner & { most: number },
): Pausing<number> {
  const { pieces, steps, examples, loss } = held;
  const sample = spreadOver(pieces, sized ? Math.ceil(pieces * most / examples) : pieces);
  let sum = 0;
  for (const chosen of batchesOf(sample, sized ? scoredAtOnce(steps) : control.batchSize)) {
    sum += chosen.length * (yield* numbersOf(() => loss(chosen)))[0];
  }
  return sum / sample.length;
}

/** Runs a network's work on the chosen back end, and then frees its weights. */
async function run<T>(
  work: Pausing<T>,
  { learner, weights }: { learner: NetworkLearner; weights: Weights },
): Promise<T> {
  try {
    return await runOnBackend(work);
  } catch (error) {
    throw blame(learner.encoder, error);
  } finally {
    tf.dispose([...weights.values()]);
  }
}

function shifted(logits: tf.Tensor, start?: number[]): tf.Tensor {
  return start ? tf.add(logits, tf.tensor1d(start)) : logits;
}

function scoredAtOnce(steps: number): number {
  return Math.min(SCORING_BATCH, Math.ceil(BATCH_STEPS / steps));
}
