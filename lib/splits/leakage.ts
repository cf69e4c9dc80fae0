// An export often holds today's status, or the outcome itself as an event. Both were written after
// the outcomes that they would predict, so a model that reads them wins its test and fails in use.
import { quote } from "shlex";
import { columnOf, indices, InputError, type Matrix, splitSeed } from "../base/mod.ts";
import {
  type AttributeColumn,
  type Dataset,
  type Field,
  needsVouching,
  type TextColumn,
} from "../events/mod.ts";
import { attributeReader } from "../features/mod.ts";
import { quantile } from "../stats/mod.ts";
import { type Labelled, type ResponseKind, takeExamples, type Task } from "../targets/mod.ts";
import { aucAlone, FOLDS } from "./auc_alone.ts";
import { entityDraws } from "./hold_out.ts";
import { sampleExamples } from "./sampling.ts";

const MOST_EXAMPLES = 20_000;
/** Fewer examples than this of an answer can match a column by chance. */
const FEWEST = 5;
/** A latest snapshot that is smaller has too noisy an AUC to show. */
const FEWEST_LATEST = 50;
const SEED = splitSeed(0, "leakage folds");

/**
 * Refuses attributes that nobody has vouched for, unless a history dates them. No threshold can
 * tell a leak from a good feature, so each one's AUC is only shown, to help the user decide.
 */
export function refuseUndatedAttributes(
  data: Dataset,
  { examples, task }: { examples: Labelled; task: Task },
): void {
  const { attributes } = data;
  if (!attributes || attributes.safe) return;
  const columns = attributes.columns.filter((column) => needsVouching(attributes, column));
  if (columns.length === 0) return;
  const aucs = aucsAlone(data, { examples, task, columns });
  const listed = Array.from(indices(columns.length)).sort((a, b) => aucs[b] - aucs[a])
    .map((c) => `"${columns[c].name}" (AUC ${aucs[c].toFixed(2)})`);
  const [noun, cause, remedy] = attributes.dated
    ? [
      "attribute",
      "a date later than its row's valid-from, or a value that only each entity's last row has, " +
      "may have been filled in after the outcome",
      "Remove such a column, or name only other columns with --safe-attributes",
    ]
    : [
      "undated attribute",
      "an export holds today's values, which may have been written after the outcome",
      "Give a history with a row for each change and --valid-from, or name only the safe columns",
    ];
  const names = columns.map(({ name }) => name.replaceAll(",", ""));
  throw new InputError(
    `Cannot use the ${noun}${columns.length > 1 ? "s" : ""} ${listed.join(", ")}: ` +
      `${cause}. The AUC is what a column reaches alone, and a low one does not clear it. ` +
      `${remedy}. If all were known beforehand, give --safe-attributes ${quote(names.join(","))}`,
  );
}

/** Each column's best AUC on any response. */
function aucsAlone(
  { log, attributes }: Dataset,
  { examples, task, columns }: { examples: Labelled; task: Task; columns: AttributeColumn[] },
): number[] {
  // Today's status tells most about the latest snapshot, and earlier ones would dilute it.
  const { times } = examples;
  const last = times.reduce((a, b) => Math.max(a, b));
  const latest = indices(times.length).filter((i) => times[i] === last);
  const sets = latest.length < times.length && latest.length >= FEWEST_LATEST
    ? [takeExamples(examples, latest), examples]
    : [examples];
  const best = columns.map(() => 0.5);
  for (const set of sets) {
    for (const { answers } of questionsOf(set.labels, task.kinds)) {
      const known = indices(answers.length).filter((row) => !Number.isNaN(answers[row]));
      const asked = { ...set, labels: { rows: answers.length, columns: 1, data: answers } };
      const options = { log, limit: MOST_EXAMPLES, balance: true };
      const sample = sampleExamples(takeExamples(asked, known), options).examples;
      const labels = sample.labels.data;
      const folds = entityDraws(sample, { log, seed: SEED }).map((draw) => draw % FOLDS);
      columns.forEach((column, c) => {
        const values = attributeReader(attributes!, sample)(column);
        const auc = aucAlone(values, { labels, folds, ordered: column.kind !== "category" });
        if (auc > best[c]) best[c] = auc;
      });
    }
  }
  return best;
}

/**
 * Refuses event types, and values of fields, whose presence in a history is in effect a label that
 * has no time. `safe` has the names that the user vouched for, a field's value as `field=value`.
 */
export function refuseLabelEvents(
  { log, labels }: Dataset,
  { safe, safeEvents, dropEvents }: {
    safe: Set<string>;
    safeEvents: string[];
    dropEvents: string[];
  },
): void {
  if (!labels || labels.times) return;
  // A comma separates the names of an option, and a star stands for any text.
  const paste = (given: string[], found: Map<string, string>): string =>
    quote([...given, ...found.keys().map((name) => name.replaceAll(",", "*"))].join(","));
  for (const field of [undefined, ...log.fields ?? []]) {
    const column = field ? { ...field, names: fieldValueNames(field) } : log.types;
    const found = column && valuesLikeLabels(column, { log, labels, safe });
    if (!found?.size) continue;
    const remedy = field
      ? `leave ${field.name} out of --fields`
      : `give --drop-events ${paste(dropEvents, found)}`;
    throw new InputError(
      "Cannot learn from whole histories that hold the label as an event: " +
        `${[...found.values()].join("; ")}. If it records the outcome, ${remedy}. If it came ` +
        `before the outcome was known, give --safe-events ${paste(safeEvents, found)}`,
    );
  }
}

/** What `--safe-events` calls each value of a field. */
export function fieldValueNames({ name, names }: Field): string[] {
  return names.map((value) => `${name}=${value}`);
}

/** The values of a categorical column that are in effect a label, each with the evidence in words. */
function valuesLikeLabels(
  { names, codes }: TextColumn,
  { log: { offsets }, labels, safe }: Required<Pick<Dataset, "log" | "labels">> & {
    safe: Set<string>;
  },
): Map<string, string> {
  const held = Array.from(
    labels.entities,
    (e) => [...new Set(codes.subarray(offsets[e], offsets[e + 1]))],
  );
  const found = new Map<string, string>();
  for (const { column, answer, answers } of questionsOf(labels.values, labels.kinds)) {
    // The examples, and for each value those that have it, by their answer: 0 or 1.
    const totals = [0, 0];
    const having = totals.map(() => new Int32Array(names.length));
    answers.forEach((label, row) => {
      if (Number.isNaN(label)) return;
      totals[label]++;
      for (const code of held[row]) having[label][code]++;
    });
    names.forEach((name, code) => {
      const counts = [having[0][code], having[1][code]];
      if (safe.has(name) || found.has(name) || !isLabel(counts, totals)) return;
      const shares = `${counts[1]} of the ${totals[1]} entities whose "${
        labels.responses[column]
      }"`;
      found.set(
        name,
        `"${name}" is in ${shares} ${answer}, and ${counts[0]} of the ${totals[0]} others`,
      );
    });
  }
  return found;
}

/**
 * Whether having a type, or lacking it, nearly is the label. `having` and `totals` count the
 * negatives and the positives. If the label is "A or B" or "A and B", for types that are alike and
 * independent, the correlation of each with it stays under 0.71. Noise in the many negatives of a
 * rare label lowers the correlation, but not the AUC.
 */
function isLabel(having: number[], [negatives, positives]: number[]): boolean {
  const all = negatives + positives;
  const share = (having[0] + having[1]) / all;
  const gap = Math.abs(having[1] / positives - having[0] / negatives);
  const auc = 0.5 + gap / 2;
  const correlation = gap * Math.sqrt(positives * negatives / (share * (1 - share))) / all;
  // By chance, the correlation has a standard error of 1 / sqrt(all).
  if (Math.min(negatives, positives) < FEWEST || correlation * Math.sqrt(all) < 4) return false;
  return correlation >= 0.75 || (auc >= 0.9 && correlation >= 0.5);
}

/** A yes-or-no question of one column of labels. */
interface Question {
  column: number;
  /** What a yes means, in words that follow the response's name. */
  answer: string;
  /** 1, 0, or NaN where the label is missing. */
  answers: Float32Array;
}

/** Of a class or a level, whether it is each one; of a number, whether it is in the upper half. */
function* questionsOf(labels: Matrix, kinds?: ResponseKind[]): Generator<Question> {
  for (let column = 0; column < labels.columns; column++) {
    const values = columnOf(labels, column);
    const known = values.filter(Number.isFinite);
    if (known.length === 0) continue;
    const ask = (answer: string, holds: (value: number) => boolean): Question => (
      { column, answer, answers: values.map((x) => Number.isNaN(x) ? NaN : Number(holds(x))) }
    );
    const kind = kinds?.[column];
    if (kind?.kind === "class" || kind?.kind === "ordinal") {
      for (const [code, { length }] of Map.groupBy(known, (code) => code)) {
        const name = kind.kind === "class" ? `"${kind.classes[code]}"` : code;
        if (length >= FEWEST) yield ask(`is ${name}`, (x) => x === code);
      }
      if (kind.kind === "class") continue;
    }
    const middle = quantile(known, 0.5);
    const topHeavy = !known.some((x) => x > middle);
    const answer = kind?.kind === "binary" ? "is yes" : "is in the upper half";
    yield ask(answer, (x) => topHeavy ? x === middle : x > middle);
  }
}
