import { Argument, Command } from "commander";
import { markdownTable } from "markdown-table";
import { artifactBenchmark } from "./bench/artifact.ts";
import type { Bench, Benchmark } from "./bench/benchmark.ts";
import { calibrationBenchmark } from "./bench/calibration.ts";
import { capstoneBenchmark } from "./bench/capstone.ts";
import { plainOpsBenchmark } from "./bench/plain_ops.ts";
import { scaleBenchmark } from "./bench/scale.ts";
import { seriesBenchmark } from "./bench/series.ts";
import { timeToEventBenchmark } from "./bench/time_to_event.ts";
import { treesBenchmark } from "./bench/trees.ts";
import { withExample } from "./cli/options.ts";

const BENCHMARKS: Record<string, Benchmark> = {
  capstone: capstoneBenchmark,
  calibration: calibrationBenchmark,
  scale: scaleBenchmark,
  "plain-ops": plainOpsBenchmark,
  artifact: artifactBenchmark,
  "time-to-event": timeToEventBenchmark,
  series: seriesBenchmark,
  trees: treesBenchmark,
};

/** `rowbeat bench` */
export const benchCommand: Command = withExample(
  new Command("bench"),
  'capstone --peer "python torch_bakeoff.py"',
)
  .description("Run the benchmarks and print their tables")
  .addArgument(new Argument("[names...]", "which (default: all)").choices(Object.keys(BENCHMARKS)))
  .option(
    "--peer <command>",
    "the bake-off on PyTorch; it is given a folder and --jobs 2, and prints JSON rows",
    (command) => command.trim().split(/\s+/),
  )
  .option("--python <program>", "a Python that has pandas, lifelines, LightGBM and PyTorch")
  .option("--data <folder>", "holds online-retail.csv.gz and the turbofan files")
  .action(async (names: string[], options: Omit<Bench, "scratch">) => {
    for (const name of names.length > 0 ? names : Object.keys(BENCHMARKS)) {
      const scratch = await Deno.makeTempDir();
      try {
        console.error(`Measuring ${name}`);
        const tables = await BENCHMARKS[name]({ ...options, scratch });
        console.log(
          [`## ${name}`, ...tables.map((table) => markdownTable(table)), ""].join("\n\n"),
        );
      } finally {
        await Deno.remove(scratch, { recursive: true });
      }
    }
  });
