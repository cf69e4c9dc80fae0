import type { Matrix } from "../base/mod.ts";
import type { Split, Task } from "../splits/mod.ts";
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
export function doubtsOf({ data, splits }: Plan, summaries: SplitSummary[]): Doubts {
  const tied = Math.max(...summaries.map(({ histories }) => histories.tied));
  return {
    any: splits.map(scarcity).find(Boolean),
    order: tied > MOST_TIED && !data.log.tiebreak
      ? `${
        Math.round(100 * tied)
      }% of neighbouring events share a timestamp, so their order is unknown`
      : undefined,
  };
}

function scarcity({ date, train, test }: Split): string | undefined {
  for (const [set, { labels }] of [["test", test], ["training", train.examples]] as const) {
    for (const [kind, count] of Object.entries(countsOf(labels, train.task))) {
      if (count >= FEWEST_OF_A_CLASS) continue;
      return `the ${set} set for ${date} has only ${count} ${kind}${count === 1 ? "" : "s"}, ` +
        `where ${FEWEST_OF_A_CLASS} are needed`;
    }
  }
}

/** The kinds of example that a task needs enough of. */
function countsOf({ rows, data }: Matrix, { head, wait }: Task): Record<string, number> {
  if (wait) return { "observed wait": data.filter((ended, cell) => cell % 2 && ended).length };
  if (head !== "binary") return { example: rows };
  const positive = data.reduce((sum, label) => sum + label, 0);
  return { positive, negative: rows - positive };
}
