import { markdownTable } from "markdown-table";
import type { Results, Role } from "../harness/mod.ts";

/** The table: each model on each date, as mean ± sd over seeds. */
export function tableMarkdown({ metrics, rows }: Results): string {
  return markdownTable([
    ["Date", "Model", ...metrics.map(({ label }) => label)],
    ...rows.map((row) => [
      row.date,
      row.model,
      ...metrics.map(({ key, digits }) =>
        [key, `${key}Sd`].map((name) => Number(row[name]).toFixed(digits)).join(" ± ")
      ),
    ]),
  ]);
}

/** The shuffle experiment. */
export function orderMarkdown({ shuffle = [] }: Results): string {
  return markdownTable([
    ["Date", "Model", "As is", "Shuffled", "Drop"],
    ...shuffle.map(({ date, model, asIs, shuffled, dropSd }) => [
      date,
      model,
      asIs.toFixed(3),
      shuffled.toFixed(3),
      `${(asIs - shuffled).toFixed(3)} ± ${dropSd.toFixed(3)}`,
    ]),
  ]);
}

/** For each date, what the events, their order and the networks added. */
export function verdictMarkdown({ splits, rows, models, metrics: [{ key }] }: Results): string {
  const best = (date: string, roles: Role[]): number =>
    Math.max(
      ...rows.filter((row) =>
        row.date === date && roles.includes(models.find(({ name }) => name === row.model)!.role)
      ).map((row) => Number(row[key])),
    );
  const gap = (date: string, a: Role[], b: Role[]): string => {
    const difference = best(date, a) - best(date, b);
    return Number.isFinite(difference) ? difference.toFixed(3) : "not run";
  };
  return markdownTable([
    ["Date", "Bag minus static", "Encoder minus bag", "Best network minus trees"],
    ...splits.map(({ date }) => [
      date,
      gap(date, ["bag"], ["row"]),
      gap(date, ["encoder"], ["bag"]),
      gap(date, ["row", "bag", "encoder"], ["trees"]),
    ]),
  ]);
}

/** The whole report. */
export function reportMarkdown(results: Results): string {
  return [
    "# Does the order of events beat the row?",
    tableMarkdown(results),
    ...results.shuffle
      ? [orderMarkdown(results), verdictMarkdown(results)]
      : ["`capstone` adds the verdict."],
  ].join("\n\n");
}
