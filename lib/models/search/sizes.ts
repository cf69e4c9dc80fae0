import { lastEvents } from "../../features/mod.ts";
import { quantile } from "../../stats/mod.ts";
import type { Training } from "../../targets/mod.ts";
import type { Sizes } from "../entry.ts";
import { effectiveDurations } from "../few_durations.ts";

/** How much these training examples hold. */
export function sizesOf(training: Training): Sizes {
  const { data: { log }, examples, task, cutOff } = training;
  const { firsts, ends } = lastEvents(log, examples, Infinity);
  const lengths = ends.map((end, i) => end - firsts[i]);
  const latest = lengths.filter((_, i) => examples.entities[i] !== examples.entities[i + 1]);
  return {
    examples: lengths.length,
    entities: latest.length,
    events: latest.reduce((sum, length) => sum + length, 0),
    history: Math.ceil(quantile(lengths, 0.95)),
    ...task.wait && { durations: effectiveDurations(training), censored: cutOff !== undefined },
  };
}
