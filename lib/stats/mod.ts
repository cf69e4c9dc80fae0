/** Metrics, intervals and distributions. @module */
export * from "./ranking.ts";
export * from "./sort.ts";
export * from "./summary.ts";
export * from "./intervals.ts";
