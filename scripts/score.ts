import { Command } from "commander";
import { pathToFileURL } from "node:url";
import type { ReadOptions, ScoreOptions } from "rowbeat";
import { addReadOptions, BACKEND, LOG_END, withExample } from "./cli/options.ts";

type Given = ReadOptions & ScoreOptions & { code?: string; occlusion?: string };

const command = new Command("score")
  .description("Print a saved fit's predictions as CSV. The fit remembers columns and settings")
  .argument("<fit>", "a file that fit --save wrote")
  .argument("[data]", "a log file or a three-file folder (default: the simulated company)")
  .option("--as-of <time>", "only what came before is known (default: the log's end)")
  .option(...LOG_END)
  .option(
    "--occlusion <file.svg>",
    "also chart the channels and times that a series model relies on",
  )
  .option(...BACKEND)
  .option("--code <module>", "the file that exports the fit's encoder or head, if it is your own");

/** `rowbeat score` */
export const scoreCommand: Command = withExample(
  addReadOptions(command),
  "churn.fit orders.csv > scores.csv",
).action(async (file: string, path: string | undefined, given: Given) => {
  const {
    expectWritable,
    InputError,
    loadFit,
    occlusion,
    occlusionChart,
    score,
    scoresCsv,
    writeFiles,
  } = await import("rowbeat");
  const { loadData, partOptions } = await import("./cli/data.ts");
  const { reading, rest: { code, occlusion: chart, ...options } } = partOptions(given);
  if (chart !== undefined) {
    // The other files of this command are a fit and data, which a slip must not overwrite.
    if (!/\.svg$/i.test(chart)) {
      throw new InputError(`Cannot use --occlusion "${chart}": the chart's name must end in .svg`);
    }
    expectWritable(chart);
  }
  const model = loadFit(file, { code: code && pathToFileURL(code).href });
  const data = await loadData(
    path,
    path === undefined ? reading : { ...model.reading, ...reading },
  );
  if (chart) {
    const note = `Model: ${model.name}. Data: ${data.name}.`;
    writeFiles({
      [chart]: await occlusionChart(await occlusion(model, data, options), { note }),
    });
    console.error(`Wrote ${chart}.`);
  }
  console.log(
    scoresCsv(await score(model, data, { ...options, onNote: console.error })).trimEnd(),
  );
});
