import { Command } from "commander";
import { orderMarkdown, shuffle } from "rowbeat";
import { addRunOptions, withExample } from "./cli/options.ts";
import { type Given, runAndSave } from "./cli/run.ts";

/** `rowbeat shuffle` */
export const shuffleCommand: Command = withExample(
  addRunOptions(new Command("shuffle")),
  "--models bag,gru",
)
  .description("Run the order experiments alone")
  .action(async (path: string | undefined, given: Given) => {
    const results = await runAndSave(shuffle, { path, given });
    console.log(orderMarkdown(results));
  });
