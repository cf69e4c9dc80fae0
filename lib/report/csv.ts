import type { Table } from "../harness/mod.ts";

/** What a spreadsheet runs as a formula. A negative number is only a number. */
const FORMULA = /^(?!-[\d.]+$)[=+\-@\t\r]/;

/** A leading apostrophe keeps a cell as text. */
function asText(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

function cell(value: unknown): unknown {
  // Seven digits are all that a 32-bit prediction holds.
  if (typeof value === "number") return Number(value.toPrecision(7));
  return typeof value === "string" ? asText(value) : value;
}

/** A table of scores as CSV that is safe to open in a spreadsheet. */
export function scoresCsv(scores: Table): string {
  const names = scores.columnNames();
  return scores.select(new Map(names.map((name) => [name, asText(name)])) as never)
    .toCSV({ format: Object.fromEntries(names.map((name) => [asText(name), cell])) as never });
}
