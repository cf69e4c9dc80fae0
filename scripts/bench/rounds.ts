// On a shared machine one run can be slow by half, so Rowbeat and its peer take several turns.
import { quantile } from "rowbeat";

/** What each of `count` rounds gave, one after another. */
export async function inRounds<T>(count: number, round: () => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  while (results.length < count) results.push(await round());
  return results;
}

/** The median of the rounds. */
export function middle(values: number[], digits: number): string {
  return quantile(values, 0.5).toFixed(digits);
}

/** The median of the rounds' ratios and, if there were several, their range: 4.80 (4.10 to 5.20). */
export function ratioOf(over: number[], under: number[]): string {
  const ratios = over.map((value, round) => value / under[round]);
  const range = [Math.min(...ratios), Math.max(...ratios)].map((ratio) => ratio.toFixed(2));
  return middle(ratios, 2) + (ratios.length > 1 ? ` (${range.join(" to ")})` : "");
}
