import { join } from "node:path";
import type { Benchmark } from "./benchmark.ts";
import { GROWTH_HEADINGS, growthCells, milliseconds, SCALE } from "./growth.ts";
import { DATE, type Outcome, STEPS } from "./library_steps.ts";
import { askPeer, measureScript } from "./measure.ts";
import { expectSameWork, type Sizes } from "./work.ts";

type Ours = Record<string, { small: Outcome; large: Outcome; gigabytes: number }>;
type Theirs = Record<string, Pick<Outcome, "seconds"> & { sizes?: Sizes } | undefined>;

/** Each feature of the library on a small input and on one ten times the size, beside Python. */
export const libraryBenchmark: Benchmark = async ({ scratch, python }) => {
  await measureScript(new URL("./library_files.ts", import.meta.url), [scratch]);
  const script = new URL("./library_run.ts", import.meta.url);
  const ours: Ours = {};
  for (const name of Object.keys(STEPS)) {
    const { stdout, gigabytes } = await measureScript(script, [name, scratch]);
    ours[name] = { ...JSON.parse(stdout), gigabytes };
  }
  const peer = python === undefined ? {} : await onPython(ours, { python, scratch });
  const table = [["Step", "Entities", ...GROWTH_HEADINGS, "Python, large, ms", "Ratio"]];
  for (const [name, { small, large, gigabytes }] of Object.entries(ours)) {
    expectSameWork(name, { ours: large.work ?? {}, theirs: peer[name]?.sizes ?? {} });
    for (const [part, seconds] of Object.entries(large.seconds)) {
      const theirs = peer[name]?.seconds[part];
      table.push([
        `${name}: ${part}`,
        STEPS[name].entities.toLocaleString("en"),
        ...growthCells([small.seconds[part], seconds], gigabytes),
        ...theirs ? [milliseconds(theirs), (seconds / theirs).toFixed(2)] : ["", ""],
      ]);
    }
  }
  return [table];
};

/** The peer answers for the steps that it has. */
async function onPython(
  ours: Ours,
  { python, scratch }: Record<"python" | "scratch", string>,
): Promise<Theirs> {
  const jobs = Object.entries(ours).map(([name, { large: { work } }]) => [
    name,
    { work, folder: join(scratch, `${SCALE * STEPS[name].entities}`) },
  ]);
  const path = join(scratch, "jobs.json");
  await Deno.writeTextFile(path, JSON.stringify({ date: DATE, jobs: Object.fromEntries(jobs) }));
  return askPeer(python, ["library.py", path]);
}
