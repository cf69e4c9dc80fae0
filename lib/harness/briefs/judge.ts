import { InputError } from "../../base/mod.ts";
import { type BriefName, candidates, rulesOf, type Totals } from "./brief.ts";
import type { Cohort } from "./cohort.ts";
import type { Selection } from "./select.ts";

/** How one way of picking turned out. Means and expectations make the counts fractional. */
export interface Picks {
  /** How many were picked. */
  picked: number;
  /** How many of them were hits. */
  hits: number;
  /** The low end of the 95% interval for the hits. */
  low: number;
  /** Its high end. */
  high: number;
  /** The brief's own figure; null where it has none, as when a discount reaches no leaver. */
  figure: number | null;
}

/** A decision priced against what happened. */
export interface Judgement extends Picks {
  /** What the same budget is expected to bring, spent at random among the eligible. */
  random: Picks;
}

/**
 * Prices a selection against what happened, beside picking at random.
 *
 * @example
 * ```ts
 * import { cohortAt, judge, select, simulateCompany } from "rowbeat";
 *
 * const cohort = cohortAt(simulateCompany({ customers: 3000 }), "2024-06-01");
 * const newestFirst = Array.from(cohort.accounts!.tenure, (days) => -days);
 * console.log(judge(cohort, select(cohort, newestFirst, { brief: "support" })));
 * ```
 */
export function judge(cohort: Cohort, { brief, ids }: Selection): Judgement {
  return { ...meanPicks(cohort, [ids], { brief }), random: randomPicks(cohort, brief) };
}

/** The mean of several lists. They come from one cohort, so more of them do not narrow the interval. */
export function meanPicks(
  cohort: Cohort,
  lists: string[][],
  { brief }: { brief: BriefName },
): Picks {
  const rows = lists.flatMap((ids) => {
    const wanted = new Set(ids);
    const found = cohort.ids.map((_, row) => row).filter((row) => wanted.has(cohort.ids[row]));
    if (found.length === ids.length) return found;
    throw new InputError(
      `Cannot judge the selection: it must name members of the cohort once each, but its ` +
        `${ids.length} ids name ${found.length}. Use the cohort that it was selected from`,
    );
  });
  const totals = totalsOf(cohort, rows, { brief, weight: 1 / lists.length });
  return picksOf(brief, totals, { evidence: totals.picked });
}

/** Every eligible customer, each counted by the same chance of being picked. */
export function randomPicks(cohort: Cohort, brief: BriefName): Picks {
  const { rows, costOf } = candidates(cohort, brief);
  const cost = rows.reduce((sum, row) => sum + costOf(row), 0);
  const weight = Math.min(1, rulesOf(brief).budget / cost);
  return picksOf(brief, totalsOf(cohort, rows, { brief, weight }), { evidence: rows.length });
}

function totalsOf(
  cohort: Cohort,
  rows: number[],
  { brief, weight }: { brief: BriefName; weight: number },
): Totals {
  const { costOf } = candidates(cohort, brief);
  const { label } = rulesOf(brief).hit;
  const hits = rows.filter((row) => cohort.labels[row] === label);
  // Rounded, so that 80 picks are not reported as 79.99999999999999.
  const weigh = (total: number): number => Number((weight * total).toPrecision(12));
  return {
    picked: weigh(rows.length),
    hits: weigh(hits.length),
    spent: weigh(rows.reduce((sum, row) => sum + costOf(row), 0)),
    mrr: weigh(hits.reduce((sum, row) => sum + (cohort.accounts?.mrr[row] ?? 0), 0)),
  };
}

/** `evidence` is the number of outcomes that the hit rate was measured on. */
function picksOf(brief: BriefName, totals: Totals, { evidence }: { evidence: number }): Picks {
  const { picked, hits } = totals;
  const [low, high] = picked > 0 ? wilsonInterval(hits / picked, evidence) : [0, 0];
  const figure = rulesOf(brief).figure.of(totals);
  return {
    picked,
    hits,
    low: low * picked,
    high: high * picked,
    figure: Number.isFinite(figure) ? figure : null,
  };
}

/** Wilson's 95% interval for a rate, which stays sound with few hits or none. */
function wilsonInterval(rate: number, count: number): [number, number] {
  const pull = 1.959964 ** 2 / count;
  const centre = (rate + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull);
  return [rate === 0 ? 0 : centre - reach, rate === 1 ? 1 : centre + reach];
}
