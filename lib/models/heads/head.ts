import type { Matrix } from "../../base/mod.ts";
import type { tf } from "../../engine/mod.ts";
import type { Dataset } from "../../events/mod.ts";
import type { CalibrationGroup } from "../../stats/mod.ts";
import type { Examples, Training } from "../../targets/mod.ts";
import type { Objective, Validation } from "../trees/mod.ts";

/** One way to judge predictions. */
export interface Metric {
  /** Its name in results.json. */
  key: string;
  /** Its name in a table. */
  label: string;
  /** How many decimals are worth showing. */
  digits: number;
  /** Given if it judges this one of several responses, and so belongs in a table of its own. */
  response?: string;
  /** Whether it is a loss. */
  lowerIsBetter?: boolean;
  /** Given if findings can be stated in it: its name for `--metric`, and the default `--margin`. */
  findings?: { name: string; margin: number };
  /** Does the sorting once; the function returned gives the metric under any example weights. */
  prepare(labels: Matrix, predictions: Matrix): (weights?: Float32Array) => number;
}

/** Predicted against observed chances of one response's event. */
export interface Calibration {
  /** For a duration, the response's name. */
  response?: string;
  /** For a duration, the chances are of the event within this many steps. */
  at?: number;
  /** From the lowest chance up. */
  groups: CalibrationGroup[];
}

/** What a kind of label asks of a learner. `State` is plain data, which is saved with the fit. */
export interface Head<State = unknown> {
  /**
   * Learns what it needs of the training labels. A network's classes are `balanced` by weights.
   * A head that is `sized` may allow for how little data there is.
   */
  learn(training: Training, options: { balanced: boolean; sized?: boolean }): State;
  /** How many logits an example needs. */
  width(state: State): number;
  /** A network's loss on a batch: a scalar. */
  loss(logits: tf.Tensor, labels: Matrix, state: State): tf.Tensor;
  /** The same loss as boosted trees need it: derivatives to grow by, and a value to stop by. */
  objective(labels: Matrix, state: State): Objective & Pick<Validation, "loss">;
  /** Fits what `link` needs, such as thresholds, to out-of-fold logits of the training examples. */
  tune?(state: State, outOfFold: { logits: Matrix; labels: Matrix }): State;
  /** From logits to predictions. Given their examples, it may read those histories too. */
  link(logits: Matrix, state: State, query?: { data: Dataset; examples: Examples }): Matrix;
  /** For the chart: the precision at evenly spaced recalls. */
  precision?(labels: Matrix, predictions: Matrix): number[];
  /** What `score` prints. Default: a column of predictions for each response. */
  columns?(predictions: Matrix): [string, ArrayLike<number | string | null>][];
  /** For the chart: predicted against observed chances. */
  calibration?(labels: Matrix, predictions: Matrix): Calibration[];
  /** The clause that follows "there are N examples". `weights` undo their sampling. */
  describe?(labels: Matrix, weights?: Float32Array): string;
  /** The kinds of example that a finding needs enough of, with their numbers. Default: any. */
  counts?(labels: Matrix): Record<string, number>;
  /** For a yes-or-no label: how many are yes. */
  positives?(labels: Matrix): number;
  /** How to judge the predictions; the first is the main metric. */
  metrics: Metric[];
}

/** The part of a head that learners use. */
export type Learning<State = unknown> = Pick<
  Head<State>,
  "learn" | "width" | "loss" | "objective" | "link"
>;
