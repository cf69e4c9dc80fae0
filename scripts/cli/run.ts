import {
  type Data,
  type Dataset,
  expectWritable,
  InputError,
  readDataset,
  type ReadOptions,
  type Results,
  type RunOptions,
  simulateCompany,
} from "rowbeat";
import { join } from "shlex";
import { progressDisplay } from "./progress.ts";
import { resultsFile, saveRun } from "./run_folder.ts";

/** The options of `bakeoff`, `shuffle` and `capstone`. */
export type Given = ReadOptions & RunOptions & { out: string };

/**
 * Reads the data, runs an experiment on it with progress, and writes the run to its folder. `words`
 * are the arguments that would repeat it.
 */
export async function runAndSave(
  experiment: (data: Data, options: RunOptions) => Promise<Results>,
  { path, given, words = Deno.args }: { path?: string; given: Given; words?: string[] },
): Promise<Results> {
  const { id, time, event, values, tiebreak, timeFormat, decimal, encoding, out, ...options } =
    given;
  const reading = { id, time, event, values, tiebreak, timeFormat, decimal, encoding };
  if (path === undefined && Object.values(reading).some((value) => value !== undefined)) {
    throw new InputError("Cannot use the column options: no log file was named. Give its path");
  }
  expectWritable(resultsFile(out));
  using display = progressDisplay();
  const { onProgress } = display;
  const data = load(path, reading);
  const results = await experiment(data, { ...options, onNote: console.error, onProgress });
  const program = Deno.mainModule.endsWith("/task.ts") ? "deno task" : "rowbeat";
  await saveRun(out, { results, command: `${program} ${join(words)}` });
  return results;
}

async function load(path: string | undefined, reading: ReadOptions): Promise<Dataset> {
  // Yielding first lets the experiment start its workers.
  await undefined;
  const data = path === undefined ? simulateCompany() : await readDataset(path, reading);
  for (const note of data.notes) console.error(note);
  return data;
}
