/** How many times larger the large input is than the small one. */
export const SCALE = 10;

/** A seed that no default or setting was chosen on. */
export const UNTUNED_SEED = 4871;

/** The headings of {@linkcode growthCells}. */
export const GROWTH_HEADINGS = ["Small, ms", "Large, ms", "Growth", "Peak GB"];

/** The cells for one thing's seconds on the small and the large input, and its peak memory. */
export function growthCells([small, large]: number[], gigabytes: number): string[] {
  return [...[small, large].map(milliseconds), (large / small).toFixed(1), gigabytes.toFixed(2)];
}

/** Seconds as whole milliseconds. */
export function milliseconds(seconds: number): string {
  return Math.round(1000 * seconds).toLocaleString("en");
}
