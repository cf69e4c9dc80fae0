import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Benchmark } from "./benchmark.ts";
import { GROWTH_HEADINGS, growthCells, milliseconds, SCALE, UNTUNED_SEED } from "./growth.ts";
import { DATE, type Seconds, STEPS } from "./library_steps.ts";
import { measure, measureCommand, measureScript } from "./measure.ts";

/** The steps that peers/pandas_steps.py has too. */
const WITH_PEER = ["files", "backtest", "gbt", "ridge", "linear", "capstone"];

/** Each feature of the library on a small input and on one ten times the size, beside Python. */
export const libraryBenchmark: Benchmark = async ({ scratch, python }) => {
  const sizes = WITH_PEER.flatMap((name) => [STEPS[name].entities, SCALE * STEPS[name].entities]);
  for (const size of new Set(sizes)) {
    const settings = ["--customers", `${size}`, "--seed", `${UNTUNED_SEED}`];
    await measureCommand("simulate", join(scratch, `${size}`), ...settings);
  }
  const peer = python === undefined ? {} : await onPython(python, scratch);
  const script = new URL("./library_run.ts", import.meta.url);
  const table = [["Step", "Entities", ...GROWTH_HEADINGS, "Python, large, ms", "Ratio"]];
  for (const [name, { entities }] of Object.entries(STEPS)) {
    const { stdout, gigabytes } = await measureScript(script, [name, scratch]);
    const [small, large]: Seconds[] = JSON.parse(stdout);
    for (const part of Object.keys(small)) {
      const theirs = peer[name]?.[part];
      table.push([
        `${name}: ${part}`,
        entities.toLocaleString("en"),
        ...growthCells([small[part], large[part]], gigabytes),
        ...theirs ? [milliseconds(theirs), (large[part] / theirs).toFixed(2)] : ["", ""],
      ]);
    }
  }
  return [table];
};

async function onPython(python: string, scratch: string): Promise<Record<string, Seconds>> {
  const script = fileURLToPath(new URL("peers/pandas_steps.py", import.meta.url));
  const folders = WITH_PEER.map((name) => [name, join(scratch, `${SCALE * STEPS[name].entities}`)]);
  const job = JSON.stringify({ date: DATE, folders: Object.fromEntries(folders) });
  return JSON.parse((await measure([python, script, job])).stdout);
}
