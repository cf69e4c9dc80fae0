import type { Results } from "../../harness/mod.ts";
import { type Block, heading, paragraph, table } from "../document.ts";
import { capital, joined, splitNoun, withSpread } from "../words.ts";
import type { Section } from "./section.ts";

/** Each model on each date, as mean ± sd over seeds. */
export function scoreTable(results: Results): Block {
  const { metrics, rows } = results;
  return table([
    [capital(splitNoun(results)), "Model", ...metrics.map(({ label }) => label)],
    ...rows.map((row) => [
      row.date,
      row.model,
      ...metrics.map(({ key, digits }) => withSpread([row[key], row[`${key}Sd`]], digits)),
    ]),
  ], { labels: 2 });
}

/** The table and its charts. */
export const tableSection: Section = (results, { chart }) => {
  const { seeds } = results.settings;
  const lower = results.metrics.filter((metric) => metric.lowerIsBetter).map(({ label }) => label);
  const spread = seeds > 1
    ? `Each figure is the mean ± sd over ${seeds} seeds.`
    : "Each model was trained with one seed, so the figure after ± says nothing of its spread.";
  return [
    heading("The bake-off"),
    paragraph(
      `${spread} ${lower.length ? `Lower is better for ${joined(lower)}.` : "Higher is better."}`,
    ),
    scoreTable(results),
    ...chart("seeds"),
    ...chart("precision-recall"),
  ];
};
