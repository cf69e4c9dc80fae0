/** Files to logs and tables: the only code that knows DuckDB. @module */
export { readDataset } from "./read_dataset.ts";
export type { ReadOptions } from "./read_log.ts";
export type { FormatOptions } from "./table.ts";
