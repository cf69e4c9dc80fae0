// Time to event: how many steps until it happens, or for how many it is known not to have.
import { InputError, whole } from "../base/mod.ts";
import {
  dayLength,
  type EventLog,
  formatDuration,
  shiftTime,
  spellDuration,
  type Timeline,
} from "../events/mod.ts";
import { scoredAtOwnEnds, whileActive } from "./activity.ts";
import { exclusiveBefore } from "./competing.ts";
import { type AtRisk, stepsByDate, stepsByFold } from "./every_step.ts";
import type { Task } from "./examples.ts";
import { sampleNotes } from "./notes.ts";
import { nextTime, occurrences } from "./occurrences.ts";
import { examplesAt, OTHER_CUT_OFF, type Target, type TargetSettings } from "./target.ts";
import { NO_LEVELS, type TargetData, type TargetKind } from "./target_kind.ts";
import { whileOpen } from "./until.ts";

/** A target of which every step of a history is an example. */
export type DurationTarget = Target & AtRisk;

/** The events whose time is predicted. */
interface Endpoints {
  /** A name for each thing. */
  responses: string[];
  /** When each happens. */
  timelines: Timeline[];
  /** In words, to follow "when each entity". */
  outcome: string;
  /** Whether an entity stops being scored once one of them has happened. */
  once: boolean;
  /** Whether `--until` says that they compete. */
  declared?: boolean;
}

/** Keeps a duration of exactly three steps of 0.1 from being counted as two. */
const ROUNDING = 1e-9;
/** The rounding stays below this, or 23:59:59.999999 would fall in the next day. */
const HALF_MICROSECOND = 5e-4;

/** `time-to:`, learned from every step at which an entity is at risk. */
export const durationKind: TargetKind = {
  spellings: ["time-to:NAME", "time-to:next", "time-to:next:NAME", "time-to:end"],
  refuses: [
    NO_LEVELS,
    [["at", "snapshots"], "a duration is learned from every step. Leave it out"],
  ],
  make: durationTarget,
};

/** Whether a target is a duration. */
export function isDuration(target: Target): target is DurationTarget {
  return "until" in target;
}

/** Refuses a target that cannot be followed step by step. */
export function expectDuration(target: Target): DurationTarget {
  if (isDuration(target)) return target;
  throw new InputError(
    `Cannot follow "${target.outcome}" step by step: it is not a duration. Use a time-to: target`,
  );
}

function durationTarget(
  data: TargetData,
  settings: TargetSettings & { name: string },
): DurationTarget {
  const { log, inputs } = data;
  const { name: what, activeWithin } = settings;
  const { horizon, step = dayLength(log.clock), family = "weibull", artifactLearner } = settings;
  if (horizon < step) {
    throw new InputError(
      `Cannot use --horizon ${formatDuration(horizon, log.clock)}: it must be at least one ` +
        `--step, ${formatDuration(step, log.clock)}`,
    );
  }
  const discrete = !settings.continuous;
  const complete = what === "end";
  const { responses, timelines, outcome, once, declared = false } = endpoints(log, what, settings);
  const first = (entity: number): number =>
    timelines.reduce((least, timeline) => Math.min(least, nextTime(timeline, entity)), Infinity);
  const rounding = Math.min(ROUNDING, HALF_MICROSECOND / step);
  const steps = (time: number): number =>
    discrete ? Math.floor(time / step + rounding) : time / step;
  const scored = (entity: number, cutOff: number): boolean =>
    nextTime(log, entity) < cutOff && (!once || first(entity) >= cutOff);
  const risk: AtRisk = {
    step,
    until: once || complete ? first : () => Infinity,
    scored: whileActive(data, {
      scored: whileOpen(data, { ...settings, scored }),
      length: activeWithin,
    }),
    label(entity, cutOff, known) {
      const watched = steps(Math.min(horizon, shiftTime(known, -cutOff)));
      const times = timelines.map((timeline) => nextTime(timeline, entity, cutOff));
      const last = declared ? Math.min(...times) : Infinity;
      return times.flatMap((time) => {
        const duration = time > last ? Infinity : steps(shiftTime(time, -cutOff));
        // A discrete duration that is censored at y has outlasted step y itself.
        return duration < watched ? [duration, 1] : [discrete ? watched - 1 : watched, 0];
      });
    },
  };
  const inSteps = horizon < Infinity ? horizon / step : undefined;
  const words = `${outcome}, in steps of ${spellDuration(step, log.clock)}`;
  // On the calendar, silence up to the log's end is real.
  const ownTimes = complete && log.clock === "numeric"
    ? scoredAtOwnEnds(inputs, { scored: risk.scored, step: settings.step ?? horizon })
    : undefined;
  const taskOf = (competing: boolean): Task => ({
    head: "time-to",
    responses,
    wait: { family, discrete, horizon: inSteps, artifactLearner, ...competing && { competing } },
  });
  return {
    ...risk,
    task: taskOf(declared),
    taskAt: (cutOff) => taskOf(declared || (once && exclusiveBefore(timelines, cutOff))),
    outcome: words,
    asks: "when",
    horizon,
    step,
    activeWithin,
    oncePerEntity: !complete,
    // Where every history is complete there is no future to hold out.
    splits: (complete ? stepsByFold : stepsByDate)(log, risk),
    scoring: {
      outcome: words,
      at: (time) => examplesAt(log, risk, [time]),
      ownTimes,
      goesStale: once || complete || settings.until !== undefined,
    },
    lacksVariety: ({ rows, data }) =>
      data.some((observed, cell) => cell % 2 === 1 && observed === 1)
        ? undefined
        : `all ${whole(rows)} durations are censored: none is seen to end. ${OTHER_CUT_OFF}`,
    notes: (sample) => sampleNotes(inputs, sample),
  };
}

function endpoints(
  log: EventLog,
  what: string,
  { scoring, until = [] }: TargetSettings,
): Endpoints {
  if (what === "next") {
    return { responses: [what], timelines: [log], outcome: "has its next event", once: false };
  }
  if (what === "end") {
    return { responses: [what], timelines: [lastRows(log)], outcome: "ends", once: false };
  }
  const once = !what.startsWith("next:");
  const names = once ? what : what.slice("next:".length);
  // An event's own name may hold a comma.
  const split = (text: string): string[] =>
    log.types?.names.includes(text.normalize()) ? [text] : text.split(",").map((n) => n.trim());
  const asked = [...new Set(split(names))];
  // What closes an entity is an ending too, whether or not it was asked for.
  const responses = [...new Set([...asked, ...until.length > 0 ? split(until.join()) : []])];
  const listed = asked.map((name) => `"${name}"`).join(" and ");
  return {
    responses,
    timelines: responses.map((name) => occurrences(log, name, { mayLack: scoring })),
    outcome: `has its ${once ? "first" : "next"} ${listed} event`,
    once,
    declared: until.length > 0 && responses.length > 1,
  };
}

/** One time for each entity: that of its last row. */
function lastRows({ offsets, times }: EventLog): Timeline {
  return {
    offsets: offsets.map((_, entity) => entity),
    times: Float64Array.from(
      offsets.subarray(1),
      (end, entity) => end > offsets[entity] ? times[end - 1] : -Infinity,
    ),
  };
}
