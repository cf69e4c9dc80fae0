import { Command } from "commander";
import { pathToFileURL } from "node:url";
import { loadFit, type ReadOptions, score, scoresCsv } from "rowbeat";
import { loadData, partOptions } from "./cli/data.ts";
import { addReadOptions, withExample } from "./cli/options.ts";

type Given = ReadOptions & { asOf?: string; code?: string };

const command = new Command("score")
  .description("Print a saved fit's predictions as CSV. The fit remembers columns and settings")
  .argument("<fit>", "a file that fit --save wrote")
  .argument("[data]", "a log file or a three-file folder (default: the simulated company)")
  .option("--as-of <time>", "only what came before is known (default: the log's end)")
  .option("--code <module>", "the file that exports the fit's encoder or head, if it is your own");

/** `rowbeat score` */
export const scoreCommand: Command = withExample(
  addReadOptions(command),
  "churn.fit orders.csv > scores.csv",
).action(async (file: string, path: string | undefined, given: Given) => {
  const { reading, rest: { asOf, code } } = partOptions(given);
  const model = loadFit(file, { code: code && pathToFileURL(code).href });
  const data = await loadData(
    path,
    path === undefined ? reading : { ...model.reading, ...reading },
  );
  console.log(scoresCsv(await score(model, data, { asOf, onNote: console.error })).trimEnd());
});
