// Whom a fit scores, and as of when.
import { InputError, type OptionsOf } from "../base/mod.ts";
import {
  type Dataset,
  dayLength,
  endOfDay,
  formatInstant,
  justAfter,
  parseInstant,
  withAllEvents,
} from "../events/mod.ts";
import { readsSeries } from "../models/mod.ts";
import { logEndOf, steadyEndOf } from "../splits/mod.ts";
import { type Examples, type Scoring, scoringOf } from "../targets/mod.ts";
import { endNotes } from "./end_note.ts";
import type { TrainedModel } from "./trained_model.ts";

type Request = Pick<OptionsOf<"score">, "asOf" | "logEnd"> & { data: Dataset };
type Chosen = { examples: Examples; when: string; instant?: number; notes?: string[] };

/** Whom to score and from when, with the time and the outcome in words. */
export function examplesToScore(model: TrainedModel, request: Request): Chosen & Scoring {
  const chosen = scoringAt(model, request);
  if (chosen.examples.entities.length > 0) return chosen;
  throw nobodyToScore(chosen);
}

/** The same, though there may be nobody. */
export function scoringAt(model: TrainedModel, request: Request): Chosen & Scoring {
  const scoring = scoringOf(request.data, { ...model.target, task: model.fit.task });
  return { ...scoring, ...chooseExamples(model, { ...request, scoring }) };
}

/** The examples of some other entities, as of the `instant` or else at their own times. */
export function examplesAsOf(
  { target, fit: { task } }: TrainedModel,
  { data, instant }: { data: Dataset; instant?: number },
): Examples {
  const { at, ownTimes } = scoringOf(data, { ...target, task });
  return instant === undefined ? ownTimes!.examples() : at(instant);
}

/** The refusal for that. */
export function nobodyToScore(
  { none = "no entity can be scored", outcome, when }: Chosen & Scoring,
): InputError {
  return new InputError(
    `Cannot score as of ${when}: ${none} for "${outcome}" then. Give another --as-of`,
  );
}

function chooseExamples(model: TrainedModel, request: Request & { scoring: Scoring }): Chosen {
  const { data, asOf, logEnd, scoring } = request;
  const { clock } = data.log;
  const { ownTimes } = scoring;
  if (ownTimes && asOf === undefined) return { examples: ownTimes.examples(), when: ownTimes.when };
  if (ownTimes?.fixed) {
    throw new InputError("Cannot use --as-of: the rows of --labels have times. Leave one out");
  }
  const steady = (scoring.end === "log" ? logEndOf : steadyEndOf)(data, logEnd);
  const given = asOf !== undefined;
  const end = given || logEnd !== undefined
    ? steady
    : defaultInstant(model, { ...request, steady });
  const time = given ? parseInstant(asOf, clock, "--as-of") : end;
  const use = { end: Math.max(end, steady), until: time, option: "--as-of", given } as const;
  return {
    examples: scoring.at(time),
    when: formatInstant(time, clock),
    instant: time,
    notes: logEnd === undefined ? endNotes(data, use) : [],
  };
}

/** An unfinished day starts within so many days of the steady ones, and has at least so many rows. */
const UNFINISHED = { days: 4, rows: 5 };

/** Where steady activity ends, or just after the last row of an unfinished day if that matters. */
function defaultInstant(
  { fit: { learner } }: TrainedModel,
  { data, scoring, steady }: { data: Dataset; scoring: Scoring; steady: number },
): number {
  const { times, clock } = withAllEvents(data).log;
  const day = dayLength(clock);
  const afterLast = (limit: number): number =>
    justAfter(times.reduce((a, b) => b < limit ? Math.max(a, b) : a, -Infinity));
  // To a series, the rest of any day would look like hours in which every sensor was silent.
  if (scoring.end === "last reading" && readsSeries(learner)) return afterLast(steady + day);
  if (!scoring.goesStale) return steady;
  const later = times.filter((time) => time >= steady && time < steady + UNFINISHED.days * day);
  const limit = endOfDay(later.reduce((a, b) => Math.min(a, b), Infinity), clock);
  return later.filter((time) => time < limit).length >= UNFINISHED.rows ? afterLast(limit) : steady;
}
