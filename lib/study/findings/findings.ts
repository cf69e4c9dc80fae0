// The four answers: what the events, their timing and their order added, and whether to ship a network.
import { twinName } from "../../models/mod.ts";
import { average, bestGap, difference, type Estimate, type Gap } from "../../stats/mod.ts";
import type { Plan } from "../plan.ts";
import { matchOf, type Trial } from "../trials.ts";
import { type Contest, contestsWithToday, type Question } from "./contests.ts";
import { alongAxis, type Curve, curveOf, finalists, type Reduced } from "./curves.ts";
import { roomToGrow } from "./limits.ts";
import type { Warnings } from "./warnings.ts";

/** `same` means that the whole interval lies inside the margin. */
export type Answer = "better" | "worse" | "same" | "unclear";

/** An answer, with the gap in the main metric as a mean over the dates. */
export interface Measured extends Gap {
  /** What the interval says of the challenger. */
  answer: Answer;
  /** The model that did best. */
  challenger: string;
  /** What it came closest to: a model's name, or "NAME twin". */
  baseline: string;
  /** The same pair on each date, or on each fold that has the metric. */
  dates: (Gap & { date: string })[];
  /** Whether the gap has one sign on every date. */
  across: "holds" | "flips" | "one date";
  /** The smallest true gap that this data would show four times in five. */
  detectable: number;
  /** Why the answer is "unclear" whatever the interval says, as a clause. */
  reason?: string;
  /** The gap among its finalists, with less training data and with less history. */
  curves?: { data?: Curve; history?: Curve };
}

/** A question whose models were not run. */
export interface Unmeasured {
  /** Always unclear. */
  answer: "unclear";
  /** There is no gap. */
  gap: null;
  /** Nor an interval. */
  low: null;
  /** Nor an interval. */
  high: null;
  /** Which models are missing, as a clause. */
  reason: string;
}

/** The answer to one question. */
export type Finding = Measured | Unmeasured;

/** The answers to the four questions, and how the best model fares against what costs nothing. */
export interface Findings {
  /** The best reader of which event came when, against the best of the row. It holds no order. */
  events: Finding;
  /** The part of that which the events' ages add to their counts. Results of version 1 lack it. */
  timing?: Finding;
  /** The best reader of order, against the nearest of its twin and the readers without order. */
  order: Finding;
  /** The best network or ensemble with one, against the best of the rest. */
  ship: Finding;
  /** The best model against the best built-in rule, if the run had a rule. */
  rule?: Finding;
  /** The best model or rule against the scores of `--baseline`. */
  baseline?: Finding;
}

/** What the findings are made from. */
export interface Evidence {
  plan: Plan;
  trials: Trial[];
  /** The trials of the curves. */
  reduced: Reduced[];
  estimates: Map<Trial, Estimate>;
  warnings: Warnings;
}

/** What an interval says. */
export function answerOf({ low, high }: Gap, margin: number): Answer {
  if (low > -margin && high < margin) return "same";
  return low > 0 ? "better" : high < 0 ? "worse" : "unclear";
}

/** Answers each question from the trials' bootstrap. */
export function findingsOf(contests: Record<Question, Contest>, evidence: Evidence): Findings {
  const { any, order } = evidence.warnings;
  const found = Object.entries(contests).map(([question, contest]) => [
    question,
    findingOf(contest, { ...evidence, warning: any ?? (question === "order" ? order : undefined) }),
  ]);
  // Nothing is trained on less for these, so they have no curves of their own.
  const today = Object.entries(contestsWithToday(evidence.trials)).map(([question, contest]) => [
    question,
    { ...findingOf(contest, { ...evidence, warning: any }), curves: undefined },
  ]);
  return Object.fromEntries([...found, ...today]);
}

function findingOf(contest: Contest, evidence: Evidence & { warning?: string }): Finding {
  const { challengers, rivals, lacks } = contest;
  if (lacks) return { answer: "unclear", gap: null, low: null, high: null, reason: lacks };
  const { plan, trials, estimates, warning } = evidence;
  const byDate = (name: string): Trial[] => trials.filter(({ model }) => model.name === name);
  const gapsByDate = (a: string, b: string): Estimate[] =>
    byDate(a).map((trial, date) =>
      difference(
        estimates.get(b === twinName(a) ? matchOf(trial, trials) : trial)!,
        estimates.get(byDate(b)[date])!,
      )
    );

  const best = bestGap(challengers.map((a) => rivals(a).map((b) => overall(gapsByDate(a, b)))));
  const challenger = challengers[best.challenger];
  const baseline = rivals(challenger)[best.baseline];
  const dates = gapsByDate(challenger, baseline).map((estimate, i) => {
    const { gap, low, high } = bestGap([[estimate]]);
    return { date: plan.splits[i].date, gap, low, high };
  }).filter(({ gap }) => !Number.isNaN(gap));
  const flips = dates.some(({ gap }) => gap > 0) && dates.some(({ gap }) => gap < 0);

  const [data, history] = (["data", "history"] as const).map((axis) =>
    alongAxis(contest, { ...evidence, axis })
  );
  const answer = answerOf(best, plan.settings.margin);
  const limit = answer === "same"
    ? roomToGrow(finalists(challengers, evidence), { plan, runs: { data, history }, gap: best.gap })
    : undefined;
  const confounded = answer === "better" ? contest.confounded?.(challenger) : undefined;
  const reason = warning ?? limit ?? confounded;
  return {
    answer: reason ? "unclear" : answer,
    ...best,
    challenger,
    baseline,
    dates,
    across: dates.length === 1 ? "one date" : flips ? "flips" : "holds",
    reason,
    curves: { data: data && curveOf(data), history: history && curveOf(history) },
  };
}

/** The mean over splits, draw by draw. A fold of one class has no AUC, and is left out. */
function overall(splits: Estimate[]): Estimate {
  const scored = splits.filter(({ value }) => !Number.isNaN(value));
  return average(scored.length > 0 ? scored : splits);
}

/** One model's estimate over all its splits. */
export function estimateOf(
  name: string,
  { trials, estimates }: Pick<Evidence, "trials" | "estimates">,
): Estimate {
  return overall(
    trials.filter(({ model }) => model.name === name).map((trial) => estimates.get(trial)!),
  );
}

/** An estimate and its 95% interval in the metric's own sign, where a loss is positive again. */
export function inMetric(
  estimate: Estimate,
  lowerIsBetter = false,
): Record<"value" | "low" | "high", number> {
  const { gap: value, low, high } = bestGap([[estimate]]);
  return lowerIsBetter ? { value: -value, low: -high, high: -low } : { value, low, high };
}
