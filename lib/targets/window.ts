// Outcomes that are read in a window of one horizon: of everyone at a cut-off, or at each `--at`.
import { InputError, varies, whole } from "../base/mod.ts";
import {
  formatDuration,
  formatInstant,
  justAfter,
  shiftTime,
  stepGrid,
  timeSpan,
} from "../events/mod.ts";
import { whileActive } from "./activity.ts";
import { momentsAt, OPEN_OCCURRENCES } from "./at.ts";
import { during, type Examples, examplesWhere } from "./examples.ts";
import { sampleNotes, silenceNote } from "./notes.ts";
import {
  examplesAt,
  labelled,
  type Labelling,
  OTHER_CUT_OFF,
  type Target,
  type TargetSettings,
} from "./target.ts";
import { NO_DURATION, type TargetData, type TargetKind } from "./target_kind.ts";
import { whileOpen } from "./until.ts";

/** What a kind of target says of its window. The examples follow from it. */
export interface WindowRule
  extends Labelling, Pick<Target, "task" | "outcome" | "asks" | "balanced"> {
  /** Whether the outcome takes an entity out of the examples, so that the last period says nothing. */
  once?: boolean;
  /** Why these labels, which are all the same, teach nothing. */
  sameness(label: number, words: { count: string; outcome: string }): string;
}

type Supplied = Omit<Target, "horizon" | "lacksVariety"> & Labelling;

const MOST_SNAPSHOTS = 60;

/** The entry of a kind that gives a `rule` for its window. */
export function windowKind(
  { rule: ruleOf, refuses = [], ...kind }: Pick<TargetKind, "spellings" | "suits"> & {
    refuses?: TargetKind["refuses"];
    rule(...given: Parameters<TargetKind["make"]>): WindowRule;
  },
): TargetKind {
  const make: TargetKind["make"] = (data, settings) => {
    const asked = ruleOf(data, settings);
    const rule = { ...asked, scored: whileOpen(data, { ...settings, scored: asked.scored }) };
    const target = (settings.at === undefined ? atSnapshots : atOccurrences)(data, rule, settings);
    return {
      ...target,
      horizon: settings.horizon,
      lastPeriod: rule.once
        ? undefined
        : (entity, time) => rule.label(entity, shiftTime(time, -settings.horizon), time)[0],
      lacksVariety(labels) {
        if (varies(labels)) return undefined;
        const words = { count: whole(labels.rows), outcome: target.outcome };
        return `${rule.sameness(labels.data[0], words)}. ${OTHER_CUT_OFF}`;
      },
    };
  };
  return { ...kind, windowed: true, refuses: [...refuses, NO_DURATION], make };
}

/** Everyone at a cut-off. Training takes snapshots one horizon apart, whose labels are complete. */
function atSnapshots(data: TargetData, rule: WindowRule, settings: TargetSettings): Supplied {
  const { log } = data;
  const { horizon, activeWithin } = settings;
  const { outcome } = rule;
  const scored = whileActive(data, { scored: rule.scored, length: activeWithin });
  const at = (...times: number[]): Examples => examplesAt(log, { scored }, times);
  return {
    ...rule,
    scored,
    activeWithin,
    oncePerEntity: true,
    splits: {
      kind: "date",
      training(cutOff, { trainRows, snapshots: asked }) {
        const { startOf, backTo } = stepGrid(cutOff, horizon);
        // A snapshot is usable with a horizon of history before it. More are wanted until there
        // are twice as many examples as will be kept.
        const snapshots = asked < Infinity ? asked : Math.max(
          1,
          Math.min(
            MOST_SNAPSHOTS,
            backTo(timeSpan(log).first) - 2,
            Math.ceil(Math.max(2, 2 * trainRows / at(startOf(1)).times.length)),
          ),
        );
        const times = Array.from({ length: snapshots }, (_, i) => startOf(snapshots - i));
        const when = `one horizon earlier, on ${formatInstant(startOf(1), log.clock)}` +
          (snapshots > 1 ? ", and at the snapshots before" : "");
        return { examples: labelled(rule, at(...times), cutOff), when };
      },
      knownAt: (examples, known) => during(examples, (time) => shiftTime(time, horizon) <= known),
      test: (cutOff, known) => labelled(rule, at(cutOff), known),
      delay: 0,
      followUp: {
        length: horizon,
        option: "--horizon",
        words: `horizon of ${formatDuration(horizon, log.clock)}`,
      },
    },
    scoring: { outcome, at, goesStale: settings.until !== undefined },
    notes: (sample) => [
      ...sampleNotes(data.inputs, { ...sample, outcome }),
      ...activeWithin === undefined ? [silenceNote(data.inputs, { ...sample, horizon })] : [],
    ],
  };
}

/** Every occurrence of an event. Its window opens just after it. */
function atOccurrences(data: TargetData, rule: WindowRule, settings: TargetSettings): Supplied {
  const { horizon } = settings;
  const { clock } = data.log;
  const after = (time: number): number => justAfter(time, { window: horizon });
  const labelling: Labelling = {
    scored: (entity, time) => rule.scored(entity, after(time)),
    label: (entity, time, known) => rule.label(entity, after(time), known),
  };
  const all = momentsAt(data, settings);
  const moments = examplesWhere(all, labelling.scored);
  const open = (known: number): Examples =>
    examplesWhere(moments, (_, time) => time < known && shiftTime(time, horizon) >= known);
  const isOpen = whileOpen(data, settings);
  const outcome = `${rule.outcome} of a "${settings.at}" event`;
  return {
    ...rule,
    ...labelling,
    outcome,
    splits: {
      kind: "date",
      training(cutOff) {
        const closed = examplesWhere(moments, (_, time) => shiftTime(time, horizon) < cutOff);
        const when = "at an occurrence more than a horizon before it";
        return { examples: labelled(labelling, closed, cutOff), when };
      },
      knownAt: (examples, known) => during(examples, (time) => shiftTime(time, horizon) < known),
      test(cutOff, known) {
        const tested = examplesWhere(open(shiftTime(cutOff, horizon)), (_, time) => time >= cutOff);
        if (tested.times.length > 0) return labelled(labelling, tested, known);
        throw new InputError(
          `Cannot test at the cut-off ${formatInstant(cutOff, clock)}: the event of --at does ` +
            "not occur within a horizon of it. Give other --dates",
        );
      },
      // Occurrences are tested for one horizon, and the last of them needs another for its outcome.
      delay: horizon,
      followUp: {
        length: horizon,
        option: "--horizon",
        words: `horizon of ${formatDuration(horizon, clock)}, taken twice for --at,`,
      },
    },
    scoring: {
      ...OPEN_OCCURRENCES,
      outcome,
      at: (known) => examplesWhere(open(known), (entity) => isOpen(entity, known)),
    },
    notes: (sample) => [...sampleNotes(data.inputs, { ...sample, outcome }), ...all.notes],
  };
}
