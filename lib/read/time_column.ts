import { InputError, lookUp } from "../base/mod.ts";
import { type Clock, DAY } from "../events/mod.ts";
import { literal, trimmed } from "./database.ts";
import { holdsNumbers, numberColumn, plainNumber } from "./number_column.ts";
import { noteOutlierTimes } from "./outlier_times.ts";
import { isMissing, mostly, readOneWay, readQuickly, type Way } from "./column_ways.ts";
import { placesOf } from "./source.ts";
import { cellError, rowsOf, type Table } from "./table.ts";
import {
  DATE_LIKE,
  DAY_FIRST,
  inRange,
  iso,
  MONTH_FIRST,
  ORDERS,
  patterned,
  patternFault,
  spelled,
  UNMISTAKABLE,
} from "./time_spellings.ts";

/** A spreadsheet counts days from 1899-12-30. */
export const SERIAL_OF_1970 = 25_569;
/** The formats that count from 1970. Each has a unit 1,000 times smaller than the last. */
const EPOCHS = ["seconds", "milliseconds", "microseconds", "nanoseconds"].map((s) => `epoch-${s}`);
/** A time of day and then `BST`, `CEST` or the like. */
const ABBREVIATED_ZONE = /\d:\d\d(?: ?[AP]M)?(?:[.,]\d+)? ?(?!UTC|GMT|[AP]M)([A-Z]{2,5})\b/;
/** The format that keeps numbers as plain numeric time, however much they look like dates. */
const PLAIN = "number";

const isMonth = (n: number): boolean =>
  Number.isInteger(n) && n > 190_000 && n < 210_000 && n % 100 >= 1 && n % 100 <= 12;
/** The patterns of dates that are written as one number, each with the numbers that fit it. */
const COMPACT_DATES: [pattern: string, fits: (n: number) => boolean][] = [
  ["%Y%m", isMonth],
  ["%Y%m%d", (n) => n % 100 >= 1 && n % 100 <= 31 && isMonth(Math.floor(n / 100))],
];

/** The place in `EPOCHS` of the format in which a number is a time from 1985 to 2096, or -1. */
function epochOf(number: number): number {
  for (let unit = 0; unit < EPOCHS.length && number >= 5e8; unit++, number /= 1000) {
    if (number < 4e9) return unit;
  }
  return -1;
}

/** The ways to read a column as ISO times mixed with any one of `dates` that fits a sample. */
async function dateWays(table: Table, column: string, dates: string[]): Promise<Way[]> {
  const sample = await table.db.rows<[string]>(
    `SELECT cell ${rowsOf(table, column)} AND CASE WHEN ${iso("cell")} IS NULL THEN NOT ${
      isMissing("cell")
    } END
     LIMIT 20`,
  );
  if (sample.length === 0) return [{ sql: iso("cell") }];
  const [fits] = await table.db.rows<boolean[]>(
    `SELECT ${dates.map((date) => `count(${spelled("cell", date)}) > 0`)}
     FROM unnest([${sample.map(([text]) => literal(text))}]) AS sample(cell)`,
  );
  const ways = dates.filter((_, i) => fits[i])
    .map((date) => ({
      name: Object.keys(ORDERS).find((order) => ORDERS[order].includes(date)),
      sql: `coalesce(${iso("cell")}, ${spelled("cell", date)})`,
    }));
  return ways.length > 0 ? ways : [{ sql: iso("cell") }];
}

async function calendarWays(table: Table, column: string, timeFormat?: string): Promise<Way[]> {
  const dates = (...ordered: string[]) => dateWays(table, column, [...ordered, ...UNMISTAKABLE]);
  if (timeFormat === undefined) return dates(...DAY_FIRST, ...MONTH_FIRST);
  if (timeFormat.includes("%")) {
    await requirePattern(table, timeFormat);
    const time = patterned("cell", timeFormat);
    // strptime rolls day 366 of a common year over to 1 January.
    const rolled = `contains(cell, '366') AND dayofyear(epoch_ms((${time})::BIGINT)) = 1`;
    const checked = /%-?j/.test(timeFormat) ? `CASE WHEN NOT (${rolled}) THEN ${time} END` : time;
    return [{ name: timeFormat, sql: `coalesce(${checked}, ${iso("cell")})` }];
  }
  const number = plainNumber("replace(cell, ',', '.')");
  const orIso = (
    time: string,
  ): Way[] => [{ name: timeFormat, sql: `coalesce(${inRange(time)}, ${iso("cell")})` }];
  const formats: Record<string, () => Way[] | Promise<Way[]>> = {
    "day-first": () => dates(...DAY_FIRST),
    "month-first": () => dates(...MONTH_FIRST),
    "epoch-seconds": () => orIso(`round(${number} * 1e6) / 1000`),
    "epoch-milliseconds": () => orIso(number),
    "epoch-microseconds": () => orIso(`${number} / 1000`),
    "epoch-nanoseconds": () => orIso(`round(${number} / 1000) / 1000`),
    "spreadsheet": () => orIso(`round((${number} - ${SERIAL_OF_1970}) * ${DAY})`),
    [PLAIN]: () => dates(...DAY_FIRST, ...MONTH_FIRST),
  };
  return lookUp(formats, timeFormat, "time format")();
}

/** Refuses a pattern that is none, or that would misread. */
async function requirePattern({ db }: Table, pattern: string): Promise<void> {
  const refuse = (reason: string, cause?: unknown): never => {
    throw new InputError(
      `Cannot read --time-format "${pattern}": ${reason}. Write a strptime pattern such as ` +
        "%d/%m/%y %H:%M, in which %m is the month and %M the minute",
      { cause },
    );
  };
  await db.rows(`SELECT ${patterned("''", pattern)}`)
    .catch((cause) => refuse("it is not a pattern", cause));
  const fault = patternFault(pattern);
  if (fault) refuse(fault);
}

/** The hinted format, if it is one that is never tried unasked, as epoch seconds are not. */
function unguessableHint({ format }: Table): string | undefined {
  const hint = format.hints?.timeFormat;
  return hint === undefined || hint === PLAIN || Object.hasOwn(ORDERS, hint) ? undefined : hint;
}

/** Whether a column is one of dates, a few cells aside: most of its first values look like dates. */
export function holdsDates(table: Table, column: string): Promise<boolean> {
  const hint = unguessableHint(table);
  const inPattern = hint?.includes("%") ? `${patterned("cell", hint)} IS NOT NULL` : "false";
  return mostly(table, column, `regexp_matches(cell, '${DATE_LIKE}') OR ${inPattern}`);
}

/** A column as times on the calendar. Day or month first is decided from all of it. */
export async function dateColumn(
  table: Table,
  column: string,
  { optional = false } = {},
): Promise<Float64Array> {
  const { timeFormat, hints } = table.format;
  const plain = timeFormat === undefined ? iso : undefined;
  const quick = await readQuickly(table, column, { kind: "time", plain, optional });
  if (quick) return quick;
  const hint = timeFormat === undefined && unguessableHint(table);
  const times = await readOneWay(table, column, {
    option: "timeFormat",
    ways: [
      ...hint ? await calendarWays(table, column, hint) : [],
      ...await calendarWays(table, column, timeFormat),
    ],
    // PostgreSQL writes `infinity` for no end, where others leave the cell empty.
    missing: optional ? `(${isMissing("cell")} OR ltrim(lower(cell), '-') = 'infinity')` : "false",
    hints: [hints?.timeFormat, orderIn(hints?.timeFormat ?? "")],
    unreadable: (text) => notATime(text, timeFormat),
    ambiguous: "may have the day or the month first, and no other row settles it. " +
      "Give --time-format day-first or month-first",
  });
  await requireOneUnit(table, column, times);
  return times;
}

/** What to say of a cell that is no time. */
function notATime(text: string, timeFormat?: string): string {
  const [, zone] = text.match(ABBREVIATED_ZONE) ?? [];
  if (zone && !timeFormat?.includes(zone)) {
    return `is not a date or time in one zone, as an abbreviation such as ${zone} can mean ` +
      "several zones. Write an offset such as +01:00, or a name such as Europe/London for the %Z " +
      "of a --time-format";
  }
  const how = timeFormat
    ? `of --time-format "${timeFormat}"`
    : "in a known spelling that fits the column";
  return `is not a date or time ${how}. Correct it, or give --time-format: ${EPOCHS.join(", ")}, ` +
    'spreadsheet or a pattern for the whole cell, such as "%m/%d/%y %H:%M"';
}

/** Whether a pattern has the day or the month first, as other columns then probably do. */
function orderIn(pattern: string): string | undefined {
  if (/^%-?d.%-?m/.test(pattern)) return "day-first";
  if (/^%-?m.%-?d/.test(pattern)) return "month-first";
}

/** Refuses rows that land early in 1970 because they count in a larger unit than the format's. */
async function requireOneUnit(table: Table, column: string, times: Float64Array): Promise<void> {
  const unit = EPOCHS.indexOf(table.settled.timeFormat ?? "");
  if (unit < 1) return;
  const unitOf = (time: number): number => epochOf(time * 1000 ** (unit - 1));
  const isCoarser = (time: number): boolean => time < 4e9 && unitOf(time) >= 0;
  const row = times.findIndex(isCoarser);
  if (row < 0) return;
  const [coarser, mixed] = [
    EPOCHS[unitOf(times[row])],
    times.some((time) => unitOf(time) === unit),
  ];
  if (!mixed && !times.every(isCoarser)) return;
  const complaint = mixed
    ? `is in ${coarser}, and other rows are in ${EPOCHS[unit]}. Write them all in one unit`
    : `is early in 1970 as ${EPOCHS[unit]}, like every row. Give --time-format ${coarser}`;
  throw await cellError(table, { column, row }, complaint);
}

/** The table and the name of its time: one column, or a date and a time of day put together. */
export function withTime(table: Table, columns: string[]): [Table, string] {
  if (columns.length === 1) return [table, columns[0]];
  const name = columns.join();
  const [date, time] = columns.map((column) =>
    trimmed(table.texts.get(placesOf(table, column)[0])!)
  );
  // A spreadsheet gives a date its midnight, and a time of day a date.
  const both = `CASE WHEN ${date} = '' OR ${time} = '' THEN '' ELSE
    regexp_replace(${date}, '[ T]00:00:00(\\.0+)?$', '') || ' ' ||
    regexp_replace(${time}, '^1899-12-3[01][ T]', '') END`;
  const texts = new Map(table.texts).set(table.header.length, both);
  return [{ ...table, header: [...table.header, name], texts }, name];
}

/** A column as times: plain numbers if that is what it holds, and otherwise on the calendar. */
export async function timeColumn(
  table: Table,
  column: string,
): Promise<{ clock: Clock; times: Float64Array }> {
  const format = table.format.timeFormat ?? unguessableHint(table);
  if (format === undefined ? !await holdsNumbers(table, column) : format !== PLAIN) {
    const times = await dateColumn(table, column);
    await noteOutlierTimes(table, column, times);
    return { clock: "calendar", times };
  }
  const times = await numberColumn(table, column, { optional: false });
  // For a later export, the fit has settled that numbers are plain.
  if (format === PLAIN || table.format.hints) return { clock: "numeric", times };
  if (times.reduce((sum, time) => sum + Number(epochOf(time) >= 0), 0) > 0.9 * times.length) {
    const row = times.findIndex((time) => epochOf(time) >= 0);
    const complaint = "looks like a time counted from 1970. Give --time-format " +
      `${EPOCHS[epochOf(times[row])]}, or --time-format ${PLAIN} to keep plain numbers`;
    throw await cellError(table, { column, row }, complaint);
  }
  // As numbers, these would have a gap of weeks or months at each turn of a month or year.
  const [compact] = COMPACT_DATES.find(([, fits]) => times.every(fits)) ?? [];
  if (compact) {
    const complaint =
      `looks like a date. Give --time-format ${compact}, or --time-format ${PLAIN} to keep plain numbers`;
    throw await cellError(table, { column, row: 0 }, complaint);
  }
  if (times.every((time) => time > SERIAL_OF_1970)) {
    // Day 100,000 of a spreadsheet is in 2173.
    const formats = times.every((time) => time < 1e5)
      ? "spreadsheet"
      : `${EPOCHS.join(", ")} or a pattern`;
    table.notes.push(
      `Read ${column} as plain numbers. If they are dates, give --time-format ${formats}.`,
    );
  }
  return { clock: "numeric", times };
}
