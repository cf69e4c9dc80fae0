import type { Results } from "./results.ts";

/** The text of results.json. */
export function resultsText(results: Results): string {
  return `${JSON.stringify(results, null, 2)}\n`;
}

/** Reads the text of results.json. */
export function parseResults(text: string): Results {
  return JSON.parse(text);
}
