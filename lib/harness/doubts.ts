import type { Split } from "../splits/mod.ts";
import type { Plan } from "./plan.ts";
import type { SplitSummary } from "./results.ts";

/** Reasons to answer "unclear" whatever an interval says, each as a clause. */
export interface Doubts {
  /** Against every finding. */
  any?: string;
  /** Against the finding on order. */
  order?: string;
}

/** With fewer examples of a class, a bootstrap's intervals are too narrow. */
const FEWEST_OF_A_CLASS = 20;
/** Past this share of ties, most of the order in a sequence is Rowbeat's own arbitrary one. */
const MOST_TIED = 0.5;

/** What about this data would make a finding untrustworthy. */
export function doubtsOf({ data, target, splits }: Plan, summaries: SplitSummary[]): Doubts {
  const tied = Math.max(...summaries.map(({ histories }) => histories.tied));
  return {
    any: target.task.head === "binary" ? splits.map(scarcity).find(Boolean) : undefined,
    order: tied > MOST_TIED && !data.log.tiebreak
      ? `${
        Math.round(100 * tied)
      }% of neighbouring events share a timestamp, so their order is unknown`
      : undefined,
  };
}

function scarcity({ date, train, test }: Split): string | undefined {
  for (const [set, { labels }] of [["test", test], ["training", train.examples]] as const) {
    const positives = labels.data.reduce((sum, label) => sum + label, 0);
    const rarer = Math.min(positives, labels.rows - positives);
    if (rarer >= FEWEST_OF_A_CLASS) continue;
    const kind = `${rarer === positives ? "positive" : "negative"}${rarer === 1 ? "" : "s"}`;
    return `the ${set} set for ${date} has only ${rarer} ${kind}, where ${FEWEST_OF_A_CLASS} are needed`;
  }
}
