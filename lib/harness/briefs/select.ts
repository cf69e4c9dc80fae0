import { InputError } from "../../base/mod.ts";
import { ascendingOrder } from "../../stats/mod.ts";
import { type BriefName, candidates, rulesOf } from "./brief.ts";
import type { Cohort } from "./cohort.ts";

/** A decision: whom to act on. */
export interface Selection {
  /** The brief that it follows. */
  brief: BriefName;
  /** The picked, first choice first. */
  ids: string[];
}

/** Keeps rounding in a sum of dollars from turning away the customer who exactly fills a budget. */
const SLACK = 1e-6;

/**
 * Picks whom to act on, given one score for each of the cohort's ids. Ties go to the lower id.
 * The default brief is `retention` for a company, else `top`.
 *
 * @example
 * ```ts
 * import { select } from "rowbeat";
 *
 * console.log(select({ ids: ["a", "b", "c"] }, [0.2, 0.9, 0.2]).ids); // b, a, c
 * ```
 */
export function select(
  cohort: Omit<Cohort, "labels">,
  scores: ArrayLike<number>,
  { brief = cohort.accounts ? "retention" : "top" }: { brief?: BriefName } = {},
): Selection {
  const { budget, priority } = rulesOf(brief);
  const { rows, costOf } = candidates(cohort, brief);
  const action = `Cannot select for the ${brief} brief`;
  if (scores.length !== cohort.ids.length) {
    throw new InputError(
      `${action}: each id needs one score, but there are ${cohort.ids.length} ids and ` +
        `${scores.length} scores`,
    );
  }
  // A brief that multiplies by the risk needs a probability; the others need only a ranking.
  const [least, most] = priority ? [0, 1] : [-Infinity, Infinity];
  const bad = cohort.ids.findIndex((_, i) => !(scores[i] >= least && scores[i] <= most));
  if (bad >= 0) {
    throw new InputError(
      `${action}: a score must be a ${priority ? "probability from 0 to 1" : "number"}, but ` +
        `"${cohort.ids[bad]}" has ${scores[bad]}`,
    );
  }

  const negated = new Float64Array(
    rows.map((row) => -(priority?.(cohort.accounts!, row, scores[row]) ?? scores[row])),
  );
  const ids: string[] = [];
  let left = budget + SLACK;
  for (const place of ascendingOrder(negated)) {
    const cost = costOf(rows[place]);
    if (cost > left) continue;
    left -= cost;
    ids.push(cohort.ids[rows[place]]);
  }
  return { brief, ids };
}
