import { InputError } from "../base/mod.ts";
import { DAY, type LabelKind, sortNames, timeSpan } from "../events/mod.ts";
import { mostly } from "./column_ways.ts";
import type { EntityTable } from "./entity_rows.ts";
import { holdsNumbers, numberColumn, truthColumn } from "./number_column.ts";
import { BLANK } from "./spellings.ts";
import { cellError, type Table } from "./table.ts";
import { textColumn } from "./text_column.ts";
import { MONTH_NAME } from "./time_spellings.ts";
import { holdsDates } from "./time_column.ts";

/** One response: what it holds, and a number a row. NaN stands for a missing label. */
export interface LabelColumn {
  kind: LabelKind;
  data: Float64Array;
}

// Labels are held in single precision.
const ANY_NUMBER = {
  wanted: "a number below 1e38",
  fits: (label: number) => Math.abs(label) < 1e38,
};

/** What each kind of number must be, from the narrowest kind to the widest. */
const NUMERIC_KINDS = {
  binary: { wanted: "0 or 1", fits: (label: number) => label === 0 || label === 1 },
  count: {
    wanted: "a whole number from 0 up",
    fits: (label: number) => Number.isSafeInteger(label) && label >= 0,
  },
  ordinal: {
    wanted: "a level, which is a whole number from 0 to 99",
    fits: (label: number) => Number.isInteger(label) && label >= 0 && label < 100,
  },
  amount: ANY_NUMBER,
  continuous: ANY_NUMBER,
};
type NumericKind = keyof typeof NUMERIC_KINDS;

/** 20230501, 202305, 2023-05, 05/2023, May 2023, 2023Q2 or 2023-W18. */
const SHORT_DATE =
  String.raw`(?i)(19|20)\d\d((0[1-9]|1[0-2])([0-2]\d|3[01])?|[-/]\d\d?|[- ]?[qw]\d\d?)|` +
  String.raw`(\d\d?[-/]|q\d[- ]|${MONTH_NAME}[- ])(19|20)\d\d`;

/** A column with more is one of ids or free text. */
const MOST_CLASSES = 1000;

/** A column as labels of the kind `asked`, or else of the narrowest kind that fits all of it. */
export async function labelColumn(
  table: EntityTable,
  name: string,
  asked?: LabelKind["kind"],
): Promise<LabelColumn> {
  if (asked === "class") return classColumn(table, name);
  const truths = await truthColumn(table, name);
  if (!truths && asked === undefined) {
    const numbers = await holdsNumbers(table, name);
    const spelled = !numbers && await holdsDates(table, name);
    // Taken for a response, a misnamed time column would let each example read its future.
    if (spelled || await mostly(table, name, isShortDate(table))) {
      throw new InputError(
        `Cannot read ${table.path}: column "${name}" holds dates, which cannot be predicted. If ` +
          "it says when each label is predicted from, name and write it as the log's time column. " +
          `Otherwise remove it${spelled ? "" : ", or if they are no dates, give its --kinds"}`,
      );
    }
    if (!numbers) return classColumn(table, name);
  }
  const data = truths ?? await numberColumn(table, name);
  const misfit = (kind: NumericKind): number =>
    data.findIndex((label) => !Number.isNaN(label) && !NUMERIC_KINDS[kind].fits(label));
  const kind = asked ?? (["binary", "count"] as const).find((k) => misfit(k) < 0) ??
    (looksLikeAmounts(data) ? "amount" : "continuous");
  const row = misfit(kind);
  if (row < 0) return fromOrigin(data) ?? { kind: { kind }, data };
  const complaint = `is not ${NUMERIC_KINDS[kind].wanted}. Correct it, or give other --kinds`;
  throw await cellError(table, { column: name, row }, complaint);
}

/** SQL for whether a cell is such a date, or a time near the log's in seconds or milliseconds. */
function isShortDate({ log }: EntityTable): string {
  const { first, last } = timeSpan(log);
  const [from, to] = [Math.max(first, last - 3650 * DAY), last + 366 * DAY];
  const epochs = (log.clock === "calendar" && from > 5e11 ? [1000, 1] : [])
    .map((unit) => `try_cast(cell AS DOUBLE) BETWEEN ${from / unit} AND ${to / unit}`);
  return [`regexp_full_match(cell, '${SHORT_DATE}')`, ...epochs].join(" OR ");
}

/**
 * Whether a tenth of the labels are zero, the positive ones have a long tail (the largest is five
 * times their median), and the negative ones are few and small enough to be refunds.
 */
function looksLikeAmounts(data: Float64Array): boolean {
  const known = data.filter((label) => !Number.isNaN(label)).sort();
  const [paid, refunded] = [1, -1].map((sign) => known.filter((label) => sign * label > 0));
  const total = (labels: Float64Array): number => Math.abs(labels.reduce((a, b) => a + b, 0));
  return known.length - paid.length - refunded.length >= known.length / 10 &&
    paid.at(-1)! >= 5 * paid[paid.length >> 1] &&
    refunded.length <= paid.length / 5 && total(refunded) <= total(paid) / 10;
}

/** Labels as distances from the least, if single precision would blur a thousandth of their range. */
function fromOrigin(data: Float64Array): LabelColumn | undefined {
  const known = data.filter((label) => !Number.isNaN(label));
  const origin = known.reduce((a, b) => Math.min(a, b), Infinity);
  const range = known.reduce((a, b) => Math.max(a, b), -Infinity) - origin;
  if (!(range > 0 && Math.abs(origin) * 2 ** -24 > range / 1000)) return undefined;
  return { kind: { kind: "continuous", origin }, data: data.map((label) => label - origin) };
}

/** Only an empty cell is missing here: "none" may well be a class. */
async function classColumn(table: Table, name: string): Promise<LabelColumn> {
  const text = await textColumn(table, name, { most: MOST_CLASSES, tellBlanks: false });
  const { names, codes } = sortNames(text);
  const classes = names.filter((text) => text !== BLANK);
  if (classes.includes("NA")) {
    table.notes.push(`Read "NA" in ${name} as a class. If it is a missing label, empty the cell.`);
  }
  const places = names.map((text) => text === BLANK ? NaN : classes.indexOf(text));
  return { kind: { kind: "class", classes }, data: Float64Array.from(codes, (c) => places[c]) };
}
