import type { Results } from "../../harness/mod.ts";
import type { ChartOptions, Drawing } from "./draw.ts";

/** One of the report's charts, or nothing where the results do not allow it. */
export type ChartPlan = (results: Results) => (ChartOptions & { drawing: Drawing }) | undefined;

/** Names the data, since a chart may be pasted far from its report. */
export function source({ data: { name, simulated } }: Results): string {
  return `Data: ${name}${simulated && !/simulated/i.test(name) ? " (simulated)" : ""}.`;
}

/** Panels, one for each date, in rows of two. */
export function datePanels({ splits }: Results): {
  rows: number;
  place(date: string): { fx: number; fy: number };
} {
  return {
    rows: Math.ceil(splits.length / 2),
    place(date) {
      const i = splits.findIndex((split) => split.date === date);
      return { fx: i % 2, fy: Math.floor(i / 2) };
    },
  };
}

/** Puts a mark in its date's panel. */
export const IN_PANEL = { fx: "fx", fy: "fy" };
/** The scales of the panels. */
export const PANELS = { fx: { axis: null, padding: 0.1 }, fy: { axis: null, padding: 0.16 } };
/** Writes a date above its panel. */
export const PANEL_TITLE = {
  ...IN_PANEL,
  text: "date",
  frameAnchor: "top",
  dy: -20,
  fontWeight: 600,
} as const;
