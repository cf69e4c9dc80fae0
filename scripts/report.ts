import { Command } from "commander";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { capstone, parseResults, reportMarkdown } from "rowbeat";
import { withExample } from "./cli/options.ts";
import { runAndSave } from "./cli/run.ts";

/** `rowbeat report` */
export const reportCommand: Command = withExample(new Command("report"), "> verdict.md")
  .description("Print the last run as Markdown; with no run yet, run the capstone first")
  .option("--from <folder>", "where the run was written", "out")
  .action(async ({ from }: { from: string }) => {
    const file = join(from, "results.json");
    if (!existsSync(file)) await runAndSave(capstone, { given: { out: from } });
    console.log(reportMarkdown(parseResults(Deno.readTextFileSync(file), file)));
  });
