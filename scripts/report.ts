import { Command } from "commander";
import { existsSync } from "node:fs";
import { capstone, reportHtml, reportMarkdown } from "rowbeat";
import { withExample } from "./cli/options.ts";
import { runAndSave } from "./cli/run.ts";
import { linkCharts, readRun, resultsFile } from "./cli/run_folder.ts";

/** `rowbeat report` */
export const reportCommand: Command = withExample(new Command("report"), "--html > verdict.html")
  .description("Print the last run as Markdown; with no run yet, run the capstone first")
  .option("--from <folder>", "where the run was written", "out")
  .option("--html", "print one self-contained page instead")
  .action(async ({ from, html }: { from: string; html?: boolean }) => {
    if (!existsSync(resultsFile(from))) {
      console.error(`There is no run in ${from}, so the capstone runs on the simulated company.`);
      await runAndSave(capstone, { given: { out: from }, words: ["capstone", "--out", from] });
    }
    const { results, command } = readRun(from);
    if (html) console.log(await reportHtml(results, { command }));
    else console.log(reportMarkdown(results, { command, charts: await linkCharts(from, results) }));
  });
