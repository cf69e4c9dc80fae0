// A log of machines often counts each one's own cycles. A machine whose rows stop has then not been
// silent up to the log's end: it is only younger.
import { InputError } from "../base/mod.ts";
import { type Dataset, entityCount, timeSpan } from "../events/mod.ts";
import { isDuration } from "./durations.ts";
import type { Target } from "./target.ts";

/** Fewer entities show no pattern. */
const FEWEST = 20;
/** The share of the entities that must start together, and of its steps at which each has a row. */
const NEARLY_ALL = 0.9;

/** Refuses a duration to a first event, if entities that never had it seem to be younger and not silent. */
export function expectSharedClock({ log }: Dataset, target: Target): void {
  if (log.clock !== "numeric" || !isDuration(target) || target.splits.kind !== "date") return;
  const { step, until } = target;
  const [{ first, last }, { offsets, times }, count] = [timeSpan(log), log, entityCount(log)];
  let [alike, ended, younger] = [0, 0, 0];
  for (let entity = 0; entity < count; entity++) {
    const [rows, latest] = [offsets[entity + 1] - offsets[entity], times[offsets[entity + 1] - 1]];
    if (times[offsets[entity]] === first && rows * step >= NEARLY_ALL * (latest - first)) alike++;
    if (until(entity) < Infinity) ended++;
    else if (latest < last - step) younger++;
  }
  if (count < FEWEST || alike < NEARLY_ALL * count || ended === 0) return;
  if (younger <= (1 - NEARLY_ALL) * count) return;
  throw new InputError(
    `Cannot learn this duration: each entity seems to count its own time from ${first}, and ` +
      `${younger} stop early without the event. They would count as lasting until ${last}. Give ` +
      "times on one clock, or keep those that had the event and use time-to:end. If they did " +
      "last, give --log-end",
  );
}
