// One linear output for any mix of responses. Labels have a column for each, NaN where missing.
import type { Matrix } from "../../base/mod.ts";
import { tf } from "../../engine/mod.ts";
import { mean } from "../../stats/mod.ts";
import type { Task } from "../../targets/mod.ts";
import { labelCosts, labelsLoss, toMeans } from "../networks/layers/mod.ts";
import type { Head } from "./head.ts";
import { labelMetrics } from "./label_metrics.ts";
import { balancingWeight, baseLogit, MOST_POSITIVE_WEIGHT } from "./logistic.ts";
import {
  knownLabels,
  labelColumns,
  type Response,
  responsesOf,
  standardising,
} from "./responses.ts";

/** What is learned of one response. Inside the head its label is (label - centre) / scale. */
export interface Scaling {
  centre: number;
  scale: number;
  positiveWeight: number;
  /** For an amount: the largest label, above which predictions grow as the logit and not as e^logit. */
  largest?: number;
}

/** A count whose mean is more standard deviations than this above 0 is learned as a number. */
const FAR_FROM_ZERO = 3;

/** The head of a table of labels. Predictions are probabilities, or numbers in the labels' units. */
export function labelsHead(task: Task): Head<Scaling[]> {
  const responses = responsesOf(task);
  const outputs = responses.reduce((sum, { width }) => sum + width, 0);

  /** The responses as they are learned. A count that was given a centre is learned as a number. */
  const blocksOf = (state: Scaling[]): Response[] =>
    responses.map((response) =>
      state[response.column].centre === 0 ? response : { ...response, kind: "continuous" }
    );

  /** A target and a weight for each logit. A label weighs `unit`, and a missing one nothing. */
  function targetsOf(
    { rows, columns, data }: Matrix,
    { state, unit }: { state: Scaling[]; unit: number },
  ): Record<"targets" | "weights", Float32Array> {
    const [targets, weights] = [new Float32Array(rows * outputs), new Float32Array(rows * outputs)];
    for (const { kind, column, first, width, amount } of responses) {
      const { centre, scale, positiveWeight } = state[column];
      for (let row = 0, at = first; row < rows; row++, at += outputs) {
        const label = data[row * columns + column];
        if (Number.isNaN(label)) continue;
        if (kind === "class") targets[at + label] = 1;
        else targets[at] = ((amount ? Math.max(label, 0) : label) - centre) / scale;
        const weight = unit * (label === 1 ? positiveWeight : 1);
        for (let i = at; i < at + width; i++) weights[i] = weight;
      }
    }
    return { targets, weights };
  }

  return {
    learn: ({ examples }, { balanced }) =>
      responses.map(({ kind, column, amount }) => {
        const { values } = knownLabels(examples.labels, column);
        if (!amount) return scalingOf(values, { kind, balanced });
        const paid = values.map((label) => Math.max(label, 0));
        const largest = paid.reduce((a, b) => Math.max(a, b), 0);
        return { ...scalingOf(paid, { kind, balanced }), largest };
      }),

    width: () => outputs,

    loss(logits, labels, state) {
      const unit = 1 / (labels.rows * responses.length);
      const { targets, weights } = targetsOf(labels, { state, unit });
      return labelsLoss({
        logits,
        targets: tf.tensor(targets, logits.shape),
        weights: tf.tensor(weights, logits.shape),
      }, blocksOf(state));
    },

    objective(labels, state) {
      const { targets, weights } = targetsOf(labels, { state, unit: 1 });
      const blocks = blocksOf(state);
      const at = (logits: Float32Array): ReturnType<typeof labelCosts> =>
        labelCosts({ logits, targets, weights }, { blocks, outputs });
      const [{ kind }] = blocks;
      const classes = kind === "class" ? outputs > 1 : kind === "binary";
      const plain = blocks.length === 1 && classes && state[0].positiveWeight === 1;
      return {
        outputs,
        classes: plain ? labels.data : undefined,
        start: responses.flatMap((response) => startsOf(response, labels)),
        derivatives(raw, gradient, hessian) {
          const { means } = at(raw);
          for (const { kind, first, width } of blocks) {
            const curvature = CURVATURES[kind];
            for (let row = 0; row < raw.length; row += outputs) {
              for (let i = row + first; i < row + first + width; i++) {
                gradient[i] = weights[i] * (means[i] - targets[i]);
                hessian[i] = weights[i] * curvature(means[i], targets[i], width);
              }
            }
          }
        },
        loss: (raw) => at(raw).loss / (labels.rows * responses.length),
      };
    },

    link({ rows, data }, state) {
      const means = data.slice();
      for (const response of blocksOf(state)) {
        const { centre, scale, positiveWeight, largest } = state[response.column];
        const least = responses[response.column].kind === "count" ? centre / 100 : -Infinity;
        // The weight multiplied the odds.
        const excess = Math.log(positiveWeight);
        for (let at = response.first; at < data.length; at += outputs) means[at] -= excess;
        toMeans(response, { cells: means, outputs });
        for (let at = response.first; at < data.length; at += outputs) {
          means[at] = Math.max(least, centre + scale * means[at]);
          if (largest && means[at] > largest) {
            means[at] = largest * (1 + Math.log(means[at] / largest));
          }
        }
      }
      return { rows, columns: outputs, data: means };
    },

    metrics: labelMetrics(responses),
    columns: labelColumns(responses),
  };
}

function scalingOf(
  labels: Float32Array,
  { kind, balanced }: { kind: Response["kind"]; balanced: boolean },
): Scaling {
  const asIs = { centre: 0, scale: 1, positiveWeight: 1 };
  if (labels.length === 0 || kind === "class") return asIs;
  const centre = mean(labels);
  const standard = standardising(labels);
  // The logarithm of whole numbers such as 1013 ± 5 varies by less than a network's own noise.
  const narrow = kind === "count" && centre > FAR_FROM_ZERO * standard.scale;
  if (kind === "continuous" || narrow) return { ...asIs, ...standard };
  // In units of its mean a count starts at a logit of 0, and a large one does not drown the rest.
  if (kind === "count") return { ...asIs, scale: centre || 0.5 / labels.length };
  const weight = balanced ? balancingWeight(labels) : 1;
  return { ...asIs, positiveWeight: Math.min(Math.max(weight, 1), MOST_POSITIVE_WEIGHT) };
}

/** The best constant logits. Half an example of each class keeps them finite. */
function startsOf({ kind, column, width }: Response, labels: Matrix): number[] {
  if (kind === "continuous" || kind === "count") return [0];
  const { values } = knownLabels(labels, column);
  if (kind === "binary") return [baseLogit(values)];
  const counts = new Array<number>(width).fill(0.5);
  for (const label of values) counts[label]++;
  return counts.map(Math.log);
}

/** The second derivative that trees divide by. */
const CURVATURES: Record<Response["kind"], (mean: number, y: number, width: number) => number> = {
  binary: (p) => p * (1 - p),
  // All the classes step at once, which K / (K - 1) allows for (Friedman, 2001).
  class: (p, _, classes) => p * (1 - p) * classes / Math.max(1, classes - 1),
  continuous: () => 1,
  // The true one is the rate. This equals it at the best fit, and keeps a step in ln(rate) below 2.
  count: (rate, y) => (rate + y) / 2,
};
