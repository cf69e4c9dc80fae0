import { moduleUrl } from "../cli/package.ts";
import { lessons } from "../learn/course.ts";
import type { Benchmark } from "./benchmark.ts";
import { measureScript } from "./measure.ts";

/** The capstone has a benchmark of its own, and `commits` needs a git repository to read. */
const LEFT_OUT = ["capstone", "time-to-event/commits"];

/** Each worked script as a student runs it. A lesson fixes its own size, so there is no growth. */
export const lessonsBenchmark: Benchmark = async ({ scratch }) => {
  const table = [["Lesson", "Seconds", "Peak GB"]];
  for (const [name, file] of lessons()) {
    if (LEFT_OUT.includes(name)) continue;
    const { seconds, gigabytes } = await measureScript(moduleUrl(file), [], { cwd: scratch });
    table.push([name, seconds.toFixed(1), gigabytes.toFixed(2)]);
  }
  return [table];
};
