import { Command } from "commander";
import { capstone, ladderMarkdown, tableMarkdown, verdict } from "rowbeat";
import { addRunOptions, withExample } from "./cli/options.ts";
import { type Given, runAndSave } from "./cli/run.ts";

/** `rowbeat capstone` */
export const capstoneCommand: Command = withExample(
  addRunOptions(new Command("capstone")),
  "orders.csv --id customer --time placed --event item --target inactive --horizon 90d",
)
  .description("Run the bake-off and the order experiments, and print the verdict")
  .action(async (path: string | undefined, given: Given) => {
    const results = await runAndSave(capstone, { path, given });
    console.error(`Saved in ${given.out}; \`report\` prints the whole report, with its charts.`);
    const ladder = results.ladder ? [ladderMarkdown(results)] : [];
    console.log([tableMarkdown(results), ...ladder, ...verdict(results)].join("\n\n"));
  });
