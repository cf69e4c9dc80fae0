import { basename, resolve } from "node:path";
import { InputError } from "../base/mod.ts";
import type { Dataset } from "../events/mod.ts";
import { readCompany } from "./read_company.ts";
import { readLog, type ReadOptions } from "./read_log.ts";
import { inspectPath } from "./table.ts";

const COLUMN_OPTIONS = ["id", "time", "event", "values", "tiebreak"] as const;

/**
 * Reads one log file (CSV or TSV, also gzipped), or a folder with subscriptions.csv,
 * user_events.csv and feature_usage.csv. The dataset's notes say what was chosen or left out.
 *
 * @example
 * ```ts
 * import { readDataset } from "rowbeat";
 *
 * const path = await Deno.makeTempFile({ suffix: ".csv" });
 * await Deno.writeTextFile(path, "buyer,day,total\n007,2024-01-31,12.5\n");
 * const { log } = await readDataset(path, { id: "buyer", time: "day", values: ["total"] });
 * console.log(log.ids); // ["007"]
 * await Deno.remove(path);
 * ```
 */
export async function readDataset(path: string, options: ReadOptions = {}): Promise<Dataset> {
  const { isDirectory } = await inspectPath(path);
  const misplaced = COLUMN_OPTIONS.find((option) => options[option]?.length);
  if (isDirectory && misplaced) {
    throw new InputError(
      `Cannot use --${misplaced} with ${path}: a folder's columns are fixed. ` +
        "Leave the option out, or give the path of one log file",
    );
  }
  const read = isDirectory ? readCompany : readLog;
  return { name: basename(resolve(path)), simulated: false, ...await read(path, options) };
}
