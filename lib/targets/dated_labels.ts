// Labels in time: train on those that were known at a date, and test on those that came after it.
import { InputError } from "../base/mod.ts";
import {
  type Dataset,
  dayLength,
  formatInstant,
  shiftTime,
  spellDuration,
  usualTimeSpan,
} from "../events/mod.ts";
import { during, type Labelled } from "./examples.ts";
import type { ByDate, Target, TargetSettings } from "./target.ts";

/** The default dates have these shares of the labels before them, */
const BEFORE = [0.6, 0.8];
/** and at least this share is known at each. */
const LEAST_KNOWN = 0.1;
/** A horizon that is not given is at least this share of the time that the labels span. */
const LEAST_HORIZON = 0.1;

/** A target of listed examples, tested on later periods in place of folds. */
export function inTime(
  target: Target,
  { data, examples, settings }: { data: Dataset; examples: Labelled; settings: TargetSettings },
): Target {
  const { clock } = data.log;
  const day = dayLength(clock);
  const times = examples.times.toSorted();
  const assumed = settings.horizon === Infinity;
  const horizon = assumed ? assumedHorizon(data, times) : settings.horizon;
  const span = spellDuration(horizon, clock);
  const knownAt: ByDate["knownAt"] = (some, known) =>
    during(some, (time) => shiftTime(time, horizon) <= known);
  const wanted = BEFORE.map((share) => times[Math.floor(share * times.length)])
    .map((time) => clock === "calendar" ? Math.floor(time / day) * day : time);
  const dates = [...new Set(wanted)]
    .filter((date) => knownAt(examples, date).times.length >= LEAST_KNOWN * times.length);
  const noting = (note: string): Target["notes"] => (sample) => [...target.notes(sample), note];
  if (dates.length === 0 && settings.backtest === "if possible") {
    const notes = noting(
      "The labels span too little time to test on a later period, so they are judged on folds of " +
        "entities. If a label is known soon after its time, say how soon with --horizon.",
    );
    return { ...target, notes };
  }
  const splits: ByDate = {
    kind: "date",
    listed: { examples, dates: dates.length > 0 ? dates : wanted.slice(-1) },
    training: (cutOff) => ({
      examples: knownAt(examples, cutOff),
      when: `in --labels ${span} or more before it`,
    }),
    knownAt,
    test(cutOff, next) {
      const tested = during(examples, (time) => time >= cutOff && time < next);
      if (tested.times.length > 0) return tested;
      throw new InputError(
        `Cannot test at the cut-off ${formatInstant(cutOff, clock)}: --labels has no row from ` +
          `then to ${next < Infinity ? formatInstant(next, clock) : "its end"}. Give other --dates`,
      );
    },
    delay: 0,
    followUp: { length: horizon, option: "--horizon", words: `horizon of ${span}` },
  };
  const notes = noting(
    assumed
      ? `No --horizon was given, so a label counts as known ${span} after its time. Give the ` +
        "true delay: a longer one means that training has seen the future."
      : `A label is known ${span} after its time.`,
  );
  return { ...target, horizon, splits, notes };
}

/** The last label was known when the log was cut, so the time between them bounds the delay. */
function assumedHorizon({ log }: Dataset, sorted: Float64Array): number {
  const [first, last, day] = [sorted[0], sorted.at(-1)!, dayLength(log.clock)];
  const delay = Math.max(usualTimeSpan(log).last - last, LEAST_HORIZON * (last - first));
  return Math.max(1, Math.ceil(delay / day)) * day;
}
