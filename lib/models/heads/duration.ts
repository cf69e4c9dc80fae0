// The head of WTTE-RNN (Martinsson, 2016): two logits a response give a distribution of its duration.
import { columnOf, joined, type Matrix, percentage } from "../../base/mod.ts";
import { tf } from "../../engine/mod.ts";
import { weightedMean } from "../../stats/mod.ts";
import type { Task } from "../../targets/mod.ts";
import { supportedBeta } from "../few_durations.ts";
import {
  alphaOf,
  betaOf,
  durationGradients,
  durationLoss,
  type DurationSettings,
  MAX_BETA,
} from "../networks/layers/mod.ts";
import { causeSpecific } from "./duration_competing.ts";
import { durationCalibration, durationColumns, durationMetrics } from "./duration_metrics.ts";
import type { Head } from "./head.ts";

/** What the head of durations learns. */
export interface DurationState extends Pick<DurationSettings, "starts"> {
  /** Given if the durations were few: a larger beta is lowered to this, and its median is kept. */
  mostBeta?: number;
}

/** A Weibull's ln(median) is ln(alpha) plus this over beta. */
export const LOG_LN2 = Math.log(Math.LN2);

/** The least curvature that trees assume, so that rows which fit already still hold a leaf back. */
const LEAST_CURVATURE = 0.02;
/** Times in whole days give durations of 0, and this share of them pulls every prediction down. */
const MANY_INSTANT = 0.01;

/**
 * Labels are a duration and whether it was observed, for each response. For training they may go on
 * with a weight for each response. Predictions are alpha and beta for each response.
 */
export function durationHead(task: Task): Head<DurationState> {
  const { family, discrete, competing } = task.wait!;
  const responses = task.responses.length;
  const width = 2 * responses;

  const unpack = (given: Matrix): Record<"labels" | "weights", Float32Array> => {
    const { rows, columns, data } = causeSpecific(task, given);
    const weights = new Float32Array(rows * responses).fill(1);
    if (columns === width) return { labels: data, weights };
    const labels = new Float32Array(rows * width);
    for (let row = 0; row < rows; row++) {
      const first = row * columns;
      for (let c = 0; c < width; c++) labels[row * width + c] = data[first + c];
      for (let r = 0; r < responses; r++) weights[row * responses + r] = data[first + width + r];
    }
    return { labels, weights };
  };

  return {
    // A Weibull's alpha starts where it fits best with beta = 1: the mean duration over the uncensored
    // share. The other families' tails can make a mean useless, so they take the geometric mean.
    learn(training, { sized }) {
      const { labels, weights } = unpack(training.examples.labels);
      const starts = task.responses.map((_, response) => {
        // Half an event in one step keeps it finite when all durations are censored, or all are 0.
        let [count, events, exposure, logs] = [1, 0.5, 1, 0];
        for (let i = response; i < weights.length; i += responses) {
          count += weights[i];
          events += weights[i] * labels[2 * i + 1];
          exposure += weights[i] * (labels[2 * i] + Number(discrete));
          logs += weights[i] * Math.log(labels[2 * i] + 0.5);
        }
        if (family !== "weibull") return logs / count - Math.log(events / count);
        const rate = events / exposure;
        return -Math.log(discrete ? -Math.log1p(-rate) : rate);
      });
      const mostBeta = sized && family === "weibull" ? supportedBeta(training) : MAX_BETA;
      return { starts, ...mostBeta < MAX_BETA && { mostBeta } };
    },

    width: () => width,

    loss(logits, given, { starts }) {
      const { labels, weights } = unpack(given);
      return durationLoss({
        logits,
        labels: tf.tensor(labels, [given.rows, width]),
        weights: tf.tensor(weights, [given.rows, responses]),
      }, { family, discrete, starts });
    },

    objective(given, { starts }) {
      const { labels, weights } = unpack(given);
      const at = (logits: Float32Array): ReturnType<typeof durationGradients> =>
        durationGradients({ logits, labels, weights }, { family, discrete, starts });
      return {
        outputs: width,
        start: new Array(width).fill(0),
        // The true curvature can be negative or nearly 0. This stand-in is of its size near
        // the best fit, and no Newton step moves beta ln(alpha) or the logit of beta by more than 1.
        derivatives(raw, gradient, hessian) {
          const { gradients } = at(raw);
          for (let i = 0; i < raw.length; i++) {
            gradient[i] = gradients[i] * weights.length;
            const steepness = i % 2 === 0 ? betaOf(raw[i + 1]) : 1;
            hessian[i] = steepness * Math.abs(gradient[i]) + LEAST_CURVATURE * weights[i >> 1];
          }
        },
        loss: (raw) => at(raw).loss,
      };
    },

    link(logits, { starts, mostBeta = MAX_BETA }) {
      const data = new Float32Array(logits.data.length);
      for (let i = 0; i < data.length; i += 2) {
        const learned = betaOf(logits.data[i + 1]);
        const beta = Math.min(learned, mostBeta);
        const stretch = Math.exp(LOG_LN2 * (1 / learned - 1 / beta));
        data[i] = alphaOf(logits.data[i], starts[(i % width) / 2]) * stretch;
        data[i + 1] = beta;
      }
      return { ...logits, data };
    },

    describe(labels, weights) {
      const seen = causeSpecific(task, labels);
      const censored = task.responses.slice(0, competing ? responses : 1)
        .reduce((left, _, r) => left - weightedMean(columnOf(seen, 2 * r + 1), weights), 1);
      const instant = discrete
        ? 0
        : weightedMean(columnOf(labels, 0).map((y) => +(y === 0)), weights);
      const warning = instant > MANY_INSTANT
        ? `. ${
          percentage(instant)
        } of the durations are exactly 0, which --continuous fits badly: leave it out`
        : "";
      const endings = joined(task.responses.map((name) => `"${name}"`), "and");
      const risks = competing
        ? `. ${endings} rule each other out, so they are competing risks: ` +
          "each chance is that of coming first"
        : "";
      return `of which ${percentage(Math.max(0, censored))} are censored${risks}${warning}`;
    },
    counts: ({ data }) => ({
      "observed duration": data.filter((seen, cell) => cell % 2 && seen).length,
    }),
    calibration: durationCalibration(task),
    metrics: durationMetrics(task),
    columns: durationColumns(task),
  };
}
