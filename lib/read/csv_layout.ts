// What the first lines of a file of separated text say about the rest.
import { nameKey } from "./source.ts";

const SEPARATORS = ["\t", ";", "|", ","];

/**
 * The separator that cuts the most lines into one same number of cells. DuckDB's own sniffer gives
 * up on a short file that has a title or a totals line.
 */
export function chooseSeparator(lines: string[]): { separator: string; widest: number } {
  const unquoted = lines.join("\n").replace(/"[^"]*"/g, "").split("\n");
  const fits = SEPARATORS.map((separator) => {
    const widths = unquoted.map((line) => line.split(separator).length).filter((n) => n > 1);
    const agreeing = Math.max(0, ...widths.map((n) => widths.filter((m) => m === n).length));
    return { separator, agreeing, widest: Math.max(1, ...widths) };
  });
  const best = fits.sort((a, b) => b.agreeing - a.agreeing || b.widest - a.widest)[0];
  return best.agreeing > 0 ? best : { separator: ",", widest: 1 };
}

/** The first row with the most expected names, among those at least half as full as the fullest. */
export function findHeader(head: string[][], expected: string[]): number {
  const keys = new Set(expected.map(nameKey));
  const filled = head.map((row) => row.filter(Boolean).length);
  const half = Math.max(...filled) / 2;
  const scores = head.map((row, r) =>
    filled[r] > half ? new Set(row.map(nameKey).filter((key) => keys.has(key))).size : -1
  );
  return scores.indexOf(Math.max(...scores));
}
