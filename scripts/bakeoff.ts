import { Command } from "commander";
import { bakeoff, ladderMarkdown, stackMarkdown, tableMarkdown } from "rowbeat";
import { addRunOptions, withExample } from "./cli/options.ts";
import { type Given, runAndSave } from "./cli/run.ts";

/** `rowbeat bakeoff` */
export const bakeoffCommand: Command = withExample(
  addRunOptions(new Command("bakeoff")),
  "--models gbt,bag,gru --seeds 2",
)
  .description("Backtest every model and print the table")
  .action(async (path: string | undefined, given: Given) => {
    const results = await runAndSave(bakeoff, { path, given });
    console.log(tableMarkdown(results));
    if (results.ladder) console.log(`\n${ladderMarkdown(results)}`);
    if (results.stacks) console.log(`\n${stackMarkdown(results)}`);
  });
