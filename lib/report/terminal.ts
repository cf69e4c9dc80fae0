// Tables and sketches as plain text, for a script to print.
import { markdownTable } from "markdown-table";
import { figure, oneLine } from "./words.ts";

/**
 * Rows as an aligned table, headed by the first row's keys. Columns of numbers are set to the
 * right, with `digits` decimals (default 3) unless all are whole.
 *
 * @example
 * ```ts
 * import { textTable } from "rowbeat";
 *
 * console.log(textTable([{ model: "dense", AUC: 0.61 }, { model: "kernel 3", AUC: 0.874 }]));
 * ```
 */
export function textTable(
  rows: readonly Record<string, string | number>[],
  { digits = 3 }: { digits?: number } = {},
): string {
  if (rows.length === 0) return "";
  const names = Object.keys(rows[0]);
  const fractional = names.map((name) =>
    rows.some((row) => typeof row[name] === "number" && !Number.isInteger(row[name]))
  );
  const cells = rows.map((row) =>
    names.map((name, column) => {
      const cell = row[name] ?? "";
      return typeof cell === "number" ? figure(cell, fractional[column] ? digits : 0) : cell;
    })
  );
  const align = names.map((name) => rows.some((row) => typeof row[name] === "number") ? "r" : "");
  return markdownTable([names, ...cells].map((row) => row.map(oneLine)), { align });
}

const BLOCKS = "▁▂▃▄▅▆▇█";

/**
 * One block a value, from the lowest at `min` to the tallest at `max`, which by default are the
 * values' own. A value that is not finite is a gap.
 *
 * @example
 * ```ts
 * import { sparkline } from "rowbeat";
 *
 * console.log(sparkline([3, 5, 8, 1], { min: 0 }));
 * ```
 */
export function sparkline(
  values: ArrayLike<number>,
  range: { min?: number; max?: number } = {},
): string {
  const finite = Array.from(values).filter(Number.isFinite);
  const { min = Math.min(...finite), max = Math.max(...finite) } = range;
  return Array.from(values, (value) => {
    if (!Number.isFinite(value)) return " ";
    return BLOCKS[Math.round(shareOf(value - min, max - min) * (BLOCKS.length - 1))];
  }).join("");
}

/**
 * One labelled bar a line, from zero. A bar of `max` (default: the largest value) is `width`
 * characters long (default 30).
 *
 * @example
 * ```ts
 * import { bars } from "rowbeat";
 *
 * console.log(bars({ tenure: 0.5, usage: 0.3, plan: 0.2 }));
 * ```
 */
export function bars(
  values: Record<string, number> | readonly (readonly [string, number])[],
  options: { max?: number; width?: number; digits?: number } = {},
): string {
  const entries: [string, number][] = Array.isArray(values) ? values : Object.entries(values);
  const largest = Math.max(...entries.map(([, value]) => value).filter(Number.isFinite));
  const { max = largest, width = 30, digits = 3 } = options;
  const longest = Math.max(...entries.map(([label]) => label.length));
  return entries.map(([label, value]) => {
    const bar = "█".repeat(Math.round(shareOf(value, max) * width)).padEnd(width);
    return `${oneLine(label).padEnd(longest)}  ${bar}  ${figure(value, digits)}`;
  }).join("\n");
}

/** `part / whole`, kept between 0 and 1. */
function shareOf(part: number, whole: number): number {
  return whole > 0 && part > 0 ? Math.min(1, part / whole) : 0;
}
