import { InputError } from "../base/mod.ts";
import { type Dataset, dayLength, formatDuration, formatInstant, timeSpan } from "../events/mod.ts";
import type { Labelled, Training } from "./examples.ts";
import { refuseGiveaways } from "./giveaways.ts";
import { sampleExamples } from "./sampling.ts";
import { examplesAt, labelsOf, type Target } from "./target.ts";

/** Training and test examples for one backtest date. */
export interface Split {
  /** The cut-off, as `--dates` spells it. */
  date: string;
  /** Examples whose outcomes were all known at the cut-off. */
  train: Training;
  /** Everyone scored at the cut-off, never sampled. */
  test: Labelled;
}

/** How to draw training examples. */
export interface TrainingOptions {
  /** What to predict. */
  target: Target;
  /** Nothing at or after this instant is known. */
  cutOff: number;
  /** The most examples to keep. */
  trainRows: number;
  /** How many snapshots to draw them from, one horizon apart. Default 1. */
  snapshots?: number;
  /** Undated attributes that the user vouches for: they do not give the answer away. */
  safeAttributes?: string[];
}

const COMPANY_DATES = [Date.UTC(2024, 5, 1), Date.UTC(2024, 8, 1)];

/** When the export was cut, unless the user says: the end of the last event's day. */
export function defaultLogEnd({ log, subscriptions }: Dataset): number {
  const last = Math.max(
    timeSpan(log).last,
    subscriptions ? timeSpan(subscriptions.usage).last : -Infinity,
  );
  const day = dayLength(log.clock);
  return (Math.floor(last / day) + 1) * day;
}

/** The course's two dates for a company that covers them, else the latest two that the log does. */
export function defaultCutOffs(
  { log, subscriptions }: Dataset,
  { horizon, logEnd }: { horizon: number; logEnd: number },
): number[] {
  const [early, late] = COMPANY_DATES;
  const covered = timeSpan(log).first < early - horizon && late + horizon <= logEnd;
  if (subscriptions && covered) return COMPANY_DATES;
  const day = dayLength(log.clock);
  const latest = Math.floor((logEnd - horizon) / day) * day;
  return [latest - horizon, latest];
}

/** Snapshots up to one horizon before the cut-off, the latest whose labels are complete. */
export function trainingAt(data: Dataset, options: TrainingOptions): Training {
  const { target, cutOff, trainRows, snapshots = 1 } = options;
  const { log } = data;
  const snapshot = cutOff - target.horizon;
  const action = `Cannot train for the cut-off ${formatInstant(cutOff, log.clock)}`;
  const when = `one horizon earlier, on ${formatInstant(snapshot, log.clock)}` +
    (snapshots > 1 ? ", and at the snapshots before" : "");
  const times = Array.from({ length: snapshots }, (_, i) => snapshot - i * target.horizon);
  const examples = examplesAt(log, target, times.reverse());
  if (examples.entities.length === 0) {
    throw new InputError(
      `${action}: there is no history to train on, as no entity can be scored ${when}. The log ` +
        `starts on ${formatInstant(timeSpan(log).first, log.clock)}; use a later cut-off or a ` +
        `shorter --horizon${target.activeWithin ? ", or a longer --active-within" : ""}`,
    );
  }
  const labelled = { ...examples, labels: labelsOf(target, examples) };
  expectVariety(labelled, target, `${action}: ${when},`);
  refuseGiveaways(data, { examples: labelled, safe: options.safeAttributes ?? [] });
  const balance = target.task.head === "binary";
  return {
    data,
    task: target.task,
    ...sampleExamples(labelled, { log, limit: trainRows, balance }),
  };
}

/** The split for one cut-off. */
export function backtest(data: Dataset, options: TrainingOptions & { logEnd: number }): Split {
  const { target, cutOff, logEnd } = options;
  const at = (time: number): string => formatInstant(time, data.log.clock);
  const action = `Cannot test at the cut-off ${at(cutOff)}`;
  if (cutOff + target.horizon > logEnd) {
    throw new InputError(
      `${action}: its horizon of ${formatDuration(target.horizon, data.log.clock)} runs past the ` +
        `log's end, ${at(logEnd)}, so outcomes are unknown. Give --dates up to ` +
        `${at(logEnd - target.horizon)}, a shorter --horizon, or the true --log-end`,
    );
  }
  const train = trainingAt(data, options);
  const examples = examplesAt(data.log, target, [cutOff]);
  const test = { ...examples, labels: labelsOf(target, examples) };
  expectVariety(test, target, `${action}:`);
  return { date: at(cutOff), train, test };
}

function expectVariety({ labels }: Labelled, { outcome }: Target, opening: string): void {
  if (labels.data.some((label) => label !== labels.data[0])) return;
  const count = labels.rows.toLocaleString("en-US");
  throw new InputError(
    `${opening} there is one class only: ${labels.data[0] ? "each" : "none"} of the ${count} ` +
      `entities scored ${outcome}. Use another cut-off, --horizon or --target`,
  );
}
