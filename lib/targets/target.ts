import type { CodeReference, Matrix } from "../base/mod.ts";
import { entityCount, type EventLog, type Reach, shiftTime } from "../events/mod.ts";
import type { DurationTask, Examples, Labelled, Sampling, Task } from "./examples.ts";

/** What to predict, as plain data. */
export interface TargetSettings {
  /** As `--target` spells it, or `labels`. */
  target: string;
  /** The length of the outcome window. A duration needs none, and then it is Infinity. */
  horizon: number;
  /** How many ordered levels a count or a value has. Default for a count: 4. */
  levels?: number;
  /** The event at whose every occurrence there is an example. `*` stands for any text. */
  at?: string;
  /** Score only entities that were active this recently. */
  activeWithin?: number;
  /** An entity is an example only until its first event of one of these types. */
  until?: string[];
  /** Whether the data is only scored, so that it need not hold the target's event. */
  scoring?: boolean;
  /** The unit of a duration. Default: a day, or 1 on numeric time. */
  step?: number;
  /** The distribution of a duration. Default: `weibull`. */
  family?: DurationTask["family"];
  /** Whether durations are exact, and not whole steps. */
  continuous?: boolean;
  /** Whether to give more weight to durations whose end tends to be seen. */
  artifactLearner?: boolean;
  /** Event types that no model reads. Outcomes are still read from them. */
  dropEvents?: string[];
  /** For labels: whether they have no times, so that an example is an entity's whole history. */
  wholeHistories?: boolean;
  /** For labels with times: whether they are tested on later periods, and not on folds. */
  backtest?: "asked" | "if possible";
  /** For labels: a custom head, for each response that is a number. */
  head?: CodeReference;
}

/** Who is an example at a moment, and with what label. */
export interface Labelling {
  /** Whether an entity is scored at a cut-off. It may look only at what came before. */
  scored(entity: number, cutOff: number): boolean;
  /** The labels of an entity whose outcome window starts at `cutOff`, from what came before `known`. */
  label(entity: number, cutOff: number, known: number): number[];
}

/** The examples of a target that is tested on a later period. Any cut-off may be asked for. */
export interface ByDate {
  kind: "date";
  /** What could be learned at the cut-off, and in words when those examples are. */
  training(cutOff: number, options: { trainRows: number; snapshots: number }): {
    examples: Labelled;
    when: string;
  };
  /** What could have been learned from these training examples at an earlier time. */
  knownAt(examples: Labelled, time: number): Labelled;
  /** The examples that are tested at the cut-off, labelled from what came before `known`. */
  test(cutOff: number, known: number): Labelled;
  /**
   * Present if the outcomes are given and not read from the log, so its end limits nothing: all the
   * examples, and the default dates. `test` then takes those up to `known`, which is the next date.
   */
  listed?: { examples: Labelled; dates: number[] };
  /** How long after its cut-off a test example may come. */
  delay: number;
  /** How much of the log must follow a test example, the option that sets it, and both in words. */
  followUp: { length: number; option: string; words: string };
}

/** The examples of a target that is tested on other entities. */
export interface ByFold {
  kind: "fold";
  /** The examples of a log that ends at `end`. A target with endless ones makes about `trainRows`. */
  all(options: { end: number; trainRows: number }): Labelled;
  /** Whether a finding needs enough examples in all the folds together, and not in each. */
  pooled: boolean;
}

/** Whom a trained model scores. */
export interface Scoring {
  /** As the target's. */
  outcome: string;
  /** The examples as of an instant. */
  at(time: number): Examples;
  /** Examples that each have a time, for when no instant is given. None may be if they are `fixed`. */
  ownTimes?: { examples(): Examples; when: string; fixed?: boolean };
  /** Where the default instant is, if not at the end of steady activity. */
  end?: "log" | "last reading";
  /** Whether scores go stale within hours, so that an unfinished day is read up to its last row. */
  goesStale?: boolean;
  /** Whether an entity may have several examples, so that each score needs its time. */
  timed?: boolean;
  /** What it means that there are no examples. */
  none?: string;
}

/** Some examples to describe, and how. */
export interface Sample extends Reach {
  /** A test set, or a training set. */
  examples: Labelled;
  /** How the examples were sampled, if they were. The figures undo it. */
  sampling?: Sampling;
  /** What a row of the log is called. */
  noun: "event" | "reading";
  /** The head's clause on these labels. */
  describe?(labels: Matrix, weights?: Float32Array): string;
}

/** What is predicted. It supplies its own examples, and the words for them. */
export interface Target {
  /** What kind of thing is predicted. */
  task: Task;
  /** The task as the log before a cut-off shows it to be, if that can differ. */
  taskAt?(cutOff: number): Task;
  /** The outcome in words, to follow "whether each entity", or "when each entity". Labels give their names. */
  outcome: string;
  /** The question that the outcome answers, if it is not "whether". */
  asks?: "when" | "what";
  /** The length of the outcome window. */
  horizon: number;
  /** For a duration: the length of the steps that it is counted in. */
  step?: number;
  /** How recently an entity must have been active to be scored, if that is asked. */
  activeWithin?: number;
  /** Its training and test examples. */
  splits: ByDate | ByFold;
  /** Its examples for a trained model. */
  scoring: Scoring;
  /** Whether a test set holds each entity once, at one cut-off, so that they can be ranked. */
  oncePerEntity?: boolean;
  /** The outcome over the horizon before a time, from the past alone, if it can happen again. */
  lastPeriod?(entity: number, time: number): number;
  /** Whether the labels are yes or no, so that a sample keeps the rarer class whole. */
  balanced?: boolean;
  /** Why nothing can be learned from these labels and what to do, if that is so. */
  lacksVariety(labels: Matrix): string | undefined;
  /** Sentences on the examples, so that a misread file shows before anything is trained. */
  notes(sample: Sample): string[];
}

/** The remedy for labels that lack variety at a cut-off. */
export const OTHER_CUT_OFF = "Use another cut-off, --horizon or --target";

/** Where an outcome window ends. It never passes `known`, not even by a rounding error. */
export function windowEnd(
  cutOff: number,
  { horizon, known = Infinity }: { horizon: number; known?: number },
): number {
  return Math.min(shiftTime(cutOff, horizon), known);
}

/** Every entity that a target scores at each of the cut-offs, which ascend. */
export function examplesAt(
  log: EventLog,
  target: Pick<Labelling, "scored">,
  cutOffs: number[],
): Examples {
  const entities = new Int32Array(entityCount(log) * cutOffs.length);
  const times = new Float64Array(entities.length);
  let count = 0;
  for (let entity = 0; entity < entityCount(log); entity++) {
    for (const cutOff of cutOffs) {
      if (!target.scored(entity, cutOff)) continue;
      entities[count] = entity;
      times[count++] = cutOff;
    }
  }
  return { entities: entities.slice(0, count), times: times.slice(0, count) };
}

/** The outcome of each example, as far as it was known at `known`. */
export function labelsOf(
  target: Labelling,
  { entities, times }: Examples,
  known = Infinity,
): Matrix {
  const rows = entities.length;
  const columns = rows > 0 ? target.label(entities[0], times[0], known).length : 1;
  const data = new Float32Array(rows * columns);
  for (let i = 0; i < rows; i++) data.set(target.label(entities[i], times[i], known), i * columns);
  return { rows, columns, data };
}

/** The examples with their outcomes, as far as those were known at `known`. */
export function labelled(target: Labelling, examples: Examples, known = Infinity): Labelled {
  return { ...examples, labels: labelsOf(target, examples, known) };
}
