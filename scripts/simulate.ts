import { Command, Option } from "commander";
import { join } from "node:path";
import type { CompanyOptions, SitesOptions } from "rowbeat";
import { number, withExample } from "./cli/options.ts";

/** `rowbeat simulate` */
export const simulateCommand: Command = withExample(
  new Command("simulate"),
  "company --order-effect 1",
)
  .description("Write the simulated company's three files, or with --sites sensor readings")
  .argument("<folder>", "where to write them")
  .option("--seed <n>", "the seed of the simulation (default: 0)", number)
  .option("--customers <n>", "how many customers (default: 50000)", number)
  .option(
    "--order-effect <x>",
    "how much the order of events matters (default: 0; 1 is strong)",
    number,
  )
  .option("--activity <x>", "multiplies the number of events (default: 1)", number)
  .addOption(
    new Option("--sites <n>", "write readings.csv and labels.csv for this many simulated sites")
      .argParser(number).conflicts(["customers", "orderEffect", "activity"]),
  )
  .action(async (folder: string, options: CompanyOptions & SitesOptions) => {
    const { companyFiles, simulateCompany, simulateSites, siteFiles, writeFiles } = await import(
      "rowbeat"
    );
    const [what, texts] = options.sites === undefined
      ? ["company", companyFiles(simulateCompany(options))]
      : ["sites", siteFiles(simulateSites(options))];
    const files = Object.entries(texts);
    writeFiles(Object.fromEntries(files.map(([name, text]) => [join(folder, name), text])));
    console.error(
      `Wrote the simulated ${what} to ${folder}: ${files.map(([name]) => name).join(", ")}`,
    );
  });
