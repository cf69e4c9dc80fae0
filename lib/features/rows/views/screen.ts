// Which of many features tell something of the training labels that those kept so far do not.
// What is left of the labels after a rough linear fit is the residual. A feature's strength is the
// z score of its covariance with that, with the examples of one entity counted as one observation.
import { indices, takeRows } from "../../../base/mod.ts";
import type { Dataset, RowFeature } from "../../../events/mod.ts";
import { type Examples, type Labelled, takeMatrixRows, type Task } from "../../../targets/mod.ts";
import { columnsOf } from "../evaluate.ts";
import { centre, signalsOf } from "./signals.ts";
import { type Candidates, inTurn } from "./survey.ts";

/** The sample has at least this many examples, or a twelfth of them all. */
const SAMPLE = 16_000;
/** A few long histories are cut into about this many groups. */
const LEAST_GROUPS = 200;
/** The most cells that are computed to screen one list. */
const MOST_CELLS = 8e6;
/** However large the sample, so many features of a list are tried. */
const LEAST_TRIED = 512;
/** Columns computed at a time. */
const BATCH = 256;

/** A sample of the training examples, and what is still unexplained of their labels. */
export interface Screen {
  /** How many training examples there are. */
  total: number;
  sample: Examples;
  /** Where each group of one entity's examples starts in the sample, and last its size. */
  groups: Int32Array;
  /** A column for each signal of the labels. */
  residuals: Float64Array[];
  /** A fingerprint of each column that was kept, so that none is kept twice. */
  seen: Set<number>;
  /** The features kept so far. */
  features: RowFeature[];
}

/** A screen that has kept nothing yet. Without labels, no feature will pass it. */
export function screenOf(
  examples: Examples & Partial<Labelled>,
  { task, size = SAMPLE }: { task?: Task; size?: number },
): Screen {
  const { entities, times, labels } = examples;
  const total = entities.length;
  const [share, longest] = [Math.max(size / total, 1 / 12), Math.ceil(total / LEAST_GROUPS)];
  const [taken, groups]: number[][] = [[], [0]];
  for (let first = 0, end = 0; first < total; first = end) {
    while (end < total && end - first < longest && entities[end] === entities[first]) end++;
    if (taken.length > share * first) continue;
    for (let i = first; i < end; i++) taken.push(i);
    groups.push(taken.length);
  }
  const rows = Int32Array.from(taken);
  return {
    total,
    sample: { entities: takeRows(entities, rows), times: takeRows(times, rows) },
    groups: Int32Array.from(groups),
    residuals: labels ? signalsOf(takeMatrixRows(labels, rows), task) : [],
    seen: new Set(),
    features: [],
  };
}

/** The z score that the strongest of so many useless features seldom reaches. */
export function threshold(tried: number): number {
  return Math.sqrt(2 * Math.log(Math.max(tried, 20))) + 0.25;
}

/** What to add to a screen. */
export interface Extension extends Partial<Candidates> {
  data: Dataset;
  /** How many of the usual features are kept without asking the labels. */
  room?: number;
  /** How many more may pass the screen. */
  extra?: number;
  /** The z score that passes. By default it follows from the number tried. */
  least?: number;
}

/** The screen after it has kept some more features. */
export function extend(before: Screen, extension: Extension): Screen {
  const { data, usual = [], screened = [], room = usual.length, extra = 0 } = extension;
  const screen = {
    ...before,
    residuals: before.residuals.map((residual) => residual.slice()),
    seen: new Set(before.seen),
    features: [...before.features],
  };
  const keep = (column: Column): void => {
    screen.seen.add(column.print);
    screen.features.push(column.feature);
    explain(screen, column);
  };
  const kept: Column[] = [];
  let next = 0;
  while (next < usual.length && kept.length < room) {
    const some = usual.slice(next, next += Math.max(16, room - kept.length));
    for (const column of newColumns(screen, { data, features: some })) {
      if (kept.length < room && !screen.seen.has(column.print)) keep(kept[kept.length] = column);
    }
  }
  // One sweep of coordinate descent leaves much behind where columns are correlated.
  for (const column of kept) explain(screen, column);

  const most = Math.max(LEAST_TRIED, MOST_CELLS / screen.sample.times.length);
  const rest = inTurn([usual.slice(next), screened]);
  const tried = screen.residuals.length ? rest.slice(0, most) : [];
  const { least = threshold(tried.length * screen.residuals.length) } = extension;
  const passed: { column: Column; z: number }[] = [];
  for (let first = 0; first < tried.length; first += BATCH) {
    for (
      const column of newColumns(screen, { data, features: tried.slice(first, first + BATCH) })
    ) {
      const z = strength(screen, column);
      if (z > least) passed.push({ column, z });
    }
  }
  // Each is tried again after the stronger ones, which may have said the same.
  const full = screen.features.length + extra;
  for (const { column } of passed.sort((a, b) => b.z - a.z)) {
    if (screen.features.length === full) break;
    if (!screen.seen.has(column.print) && strength(screen, column) > least - 1) keep(column);
  }
  return screen;
}

/** A feature on the sample: centred numbers, or a category's codes with the last for none. */
interface Column {
  feature: RowFeature;
  numbers: Float32Array;
  /** For a category, how many codes there are. */
  codes?: number;
  print: number;
}

/** The columns that vary and were not kept before. */
function newColumns(
  { sample, seen }: Screen,
  { data, features }: { data: Dataset; features: RowFeature[] },
): Column[] {
  return columnsOf(features, { data, examples: sample }).flatMap((numbers, place) => {
    const feature = features[place];
    const codes = feature.categories && feature.categories.length + 2;
    if (!varies(numbers)) return [];
    // Roots tame long tails.
    const print = codes ? withNone(numbers, codes - 1) : withRoots(numbers);
    if (seen.has(print)) return [];
    return [{ feature, numbers: codes ? numbers : centre(numbers), codes, print }];
  });
}

function varies(numbers: Float32Array): boolean {
  const [first] = numbers;
  for (let i = 1; i < numbers.length; i++) {
    if (numbers[i] !== first && (first === first || numbers[i] === numbers[i])) return true;
  }
  return false;
}

/** What an example's number is multiplied by in a fingerprint. */
const markOf = (i: number): number => Math.imul(i + 1, Math.imul(i, 0x9e3779b1) | 1) | 1;

/** Replaces each number by its signed root, and gives a fingerprint of them. */
function withRoots(numbers: Float32Array): number {
  let print = 0;
  for (let i = 0; i < numbers.length; i++) {
    const number = numbers[i];
    const root = numbers[i] = Math.fround(number < 0 ? -Math.sqrt(-number) : Math.sqrt(number));
    print += (root === root ? root : -Math.PI) * markOf(i);
  }
  return print;
}

/** Replaces each missing code by `none`, and gives a fingerprint of them. */
function withNone(codes: Float32Array, none: number): number {
  let print = 0;
  for (let i = 0; i < codes.length; i++) {
    const missing = Number.isNaN(codes[i]);
    if (missing) codes[i] = none;
    print += (missing ? -Math.PI : codes[i]) * markOf(i);
  }
  return print;
}

/** Takes out of the residuals what a column explains by least squares. */
function explain({ residuals }: Screen, { numbers, codes }: Column): void {
  for (const residual of residuals) {
    if (codes) {
      // Ten more examples of zero shrink the means of rare codes.
      const [sums, counts] = [new Float64Array(codes), new Float64Array(codes).fill(10)];
      for (let i = 0; i < numbers.length; i++) {
        sums[numbers[i] | 0] += residual[i];
        counts[numbers[i] | 0]++;
      }
      const means = sums.map((sum, code) => sum / counts[code]);
      for (let i = 0; i < numbers.length; i++) residual[i] -= means[numbers[i] | 0];
      continue;
    }
    let product = 0, squares = 0;
    for (let i = 0; i < numbers.length; i++) {
      product += numbers[i] * residual[i];
      squares += numbers[i] * numbers[i];
    }
    const slope = product / squares || 0;
    for (let i = 0; i < numbers.length; i++) residual[i] -= slope * numbers[i];
  }
}

/** The greatest z score over the signals. A category has that of its best code, less a penalty for their number. */
function strength({ residuals, groups }: Screen, { numbers, codes }: Column): number {
  let best = 0;
  for (const residual of residuals) {
    if (codes) {
      const [sums, squares, parts] = [0, 0, 0].map(() => new Float64Array(codes));
      for (let g = 1; g < groups.length; g++) {
        for (let i = groups[g - 1]; i < groups[g]; i++) parts[numbers[i] | 0] += residual[i];
        for (let i = groups[g - 1]; i < groups[g]; i++) {
          const code = numbers[i] | 0;
          sums[code] += parts[code];
          squares[code] += parts[code] * parts[code];
          parts[code] = 0;
        }
      }
      for (const code of indices(codes)) {
        best = Math.max(best, sums[code] ** 2 / squares[code] - 2 * Math.log(codes / 6) || 0);
      }
      continue;
    }
    let sum = 0, squares = 0;
    for (let g = 1, i = 0; g < groups.length; g++) {
      let part = 0;
      for (const end = groups[g]; i < end; i++) part += numbers[i] * residual[i];
      sum += part;
      squares += part * part;
    }
    best = Math.max(best, sum * sum / squares || 0);
  }
  return Math.sqrt(best);
}
