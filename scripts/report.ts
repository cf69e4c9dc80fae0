import { Command } from "commander";
import { existsSync } from "node:fs";
import { withExample } from "./cli/options.ts";

/** `rowbeat report` */
export const reportCommand: Command = withExample(new Command("report"), "--html > verdict.html")
  .description("Print the last run as Markdown; with no run yet, run the capstone first")
  .option("--from <folder>", "where the run was written", "out")
  .option("--html", "print one self-contained page instead")
  .action(async ({ from, html }: { from: string; html?: boolean }) => {
    const { capstone, reportHtml, reportMarkdown } = await import("rowbeat");
    const { runAndSave } = await import("./cli/run.ts");
    const { linkCharts, readRun, resultsFile } = await import("./cli/run_folder.ts");
    if (!existsSync(resultsFile(from))) {
      console.error(`There is no run in ${from}, so the capstone runs on the simulated company.`);
      await runAndSave(capstone, { given: { out: from }, words: ["capstone", "--out", from] });
    }
    const { results, command } = readRun(from);
    if (html) console.log(await reportHtml(results, { command }));
    else console.log(reportMarkdown(results, { command, charts: await linkCharts(from, results) }));
  });
