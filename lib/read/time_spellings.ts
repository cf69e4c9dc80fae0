// SQL for each way in which a time is written. It gives milliseconds since 1970, or NULL.
import { literal } from "./database.ts";

/** Patterns of dates with the day first. */
export const DAY_FIRST = ["%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y"];
/** The same with the month first. */
export const MONTH_FIRST = ["%m/%d/%Y", "%m.%d.%Y", "%m-%d-%Y"];
/** Those patterns by the name that `--time-format` has for them. */
export const ORDERS: Record<string, string[]> = {
  "day-first": DAY_FIRST,
  "month-first": MONTH_FIRST,
};
/** Patterns of dates that can be read in one way only. */
export const UNMISTAKABLE = [
  ...["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d"],
  ...["%d %b %Y", "%d-%b-%Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y"],
  ...["%b %d %Y", "%a, %d %b %Y"],
];
const MONTH = "(0?[1-9]|1[0-2])\\D";
const COMMON_TIMES = [" %H:%M:%S", " %H:%M", ""];
const TIMES_OF_DAY = COMMON_TIMES.concat(
  [" ", ", "].flatMap((gap) =>
    ["", ":%S", ":%S.%f"].flatMap((rest) =>
      [" %p", "%p", " %p UTC"].map((half) => `${gap}%I:%M${rest}${half}`)
    )
  ),
  [" ", "T", ", "].flatMap((gap) =>
    ["%H:%M", "%H:%M:%S", "%H:%M:%S.%f"].flatMap((time) =>
      ["", "Z", " Z", " UTC", " GMT", "%z", " %z"].map((zone) => gap + time + zone)
    )
  ),
);
const ISO_DATE = "\\d{4}-\\d\\d-\\d\\d";
const ISO_TIME = "[T ]\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,9})?)?";
const ZONE_PATTERN = / ?%z$/i;
// No abbreviations: DuckDB takes BST for Bangladesh, and IST for India though it is Ireland's too.
const ZONE = "( ?[+-]\\d\\d(:?\\d\\d)?| [A-Za-z]+/[\\w/+-]+| UTC| GMT|Z)$";

/** SQL for milliseconds since 1970, or NULL outside the years 1000 to 9999: `24` is no year. */
export function inRange(time: string): string {
  const [first, last] = [Date.UTC(1000, 0), Date.UTC(10_000, 0)];
  // A list names the value, so that it is worked out once.
  return `list_filter([${time}], lambda t: t >= ${first} AND t < ${last})[1]`;
}

/** A time as ISO 8601 writes it. */
export function iso(cell: string): string {
  // The commonest spellings are first, since LIKE is quicker than a regular expression.
  return `epoch_us(CASE
    WHEN ${cell} LIKE '20__-__-__ __:__:__' OR ${cell} LIKE '20__-__-__'
      THEN try_cast(${cell} AS TIMESTAMP)
    WHEN regexp_full_match(${cell}, '${ISO_DATE}(${ISO_TIME}Z?)?')
      THEN try_cast(${cell} AS TIMESTAMP)
    WHEN regexp_full_match(${cell}, '${ISO_DATE}${ISO_TIME}[+-]\\d\\d(:?\\d\\d)?')
      THEN try_cast(${cell} AS TIMESTAMPTZ)::TIMESTAMP END) / 1000`;
}

/** A time that fits one of some strptime patterns. */
export function parsed(cell: string, patterns: string[]): string {
  const read = (text: string, list: string[]): string =>
    list.length === 0 ? "NULL" : `try_strptime(${text}, [${list.map(literal)}])::TIMESTAMP`;
  const zoned = patterns.filter((pattern) => ZONE_PATTERN.test(pattern));
  const plain = patterns.filter((pattern) => !zoned.includes(pattern));
  // With a zone, DuckDB takes 30 February for 1 March, so the time must also be one without it.
  const local = read(
    `regexp_replace(${cell}, '${ZONE}', '')`,
    zoned.map((pattern) => pattern.replace(ZONE_PATTERN, "")),
  );
  return inRange(`epoch_us(coalesce(${read(cell, plain)},
    CASE WHEN ${local} IS NOT NULL THEN ${read(cell, zoned)} END)::TIMESTAMP) / 1000`);
}

/** A date in one pattern, with any time of day. */
export function spelled(cell: string, date: string): string {
  const withTimes = (times: string[]): string[] => times.map((time) => date + time);
  // strptime wants a plain space before PM, and at most six digits after a point.
  const spaced = `translate(upper(${cell}), '\u00a0\u202f', '  ')`;
  const tidied = `regexp_replace(${spaced}, '(:\\d\\d)[.,](\\d{1,6})\\d{0,3}', '\\1.\\2')`;
  const time = `coalesce(${parsed(cell, withTimes(COMMON_TIMES))}, ${
    parsed(tidied, withTimes(TIMES_OF_DAY))
  })`;
  // A cell that fails is tried against every pattern, so an impossible month is turned away first.
  const month = DAY_FIRST.includes(date)
    ? `^\\d+\\D${MONTH}`
    : MONTH_FIRST.includes(date) && `^${MONTH}`;
  return month ? `CASE WHEN regexp_matches(${cell}, '${month}') THEN ${time} END` : time;
}
