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
const ISO_DATE = "[1-9]\\d{3}-\\d\\d-\\d\\d";
const ISO_TIME = "[T ]\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,9})?)?";
const ZONE_PATTERN = / ?%z$/i;
// No abbreviations: DuckDB takes BST for Bangladesh, and IST for India though it is Ireland's too.
const ZONE = "( ?[+-]\\d\\d(:?\\d\\d)?| [A-Za-z]+/[\\w/+-]+| UTC| GMT|Z)$";
/** A month in English, in full or short. */
export const MONTH_NAME = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z.]*";
/** The start of a cell that is meant as a date, whether or not it can be read. */
export const DATE_LIKE = String.raw`(?i)^(-?infinity$|\d{4}[./-]\d\d?[./-]\d\d?([ t,]|$)|` +
  String.raw`\d\d?[./-]\d\d?[./-](\d\d){1,2}([ t,]|$)|([a-z]+,? )?(\d\d?[ /-]${MONTH_NAME}[ /-]|` +
  String.raw`${MONTH_NAME} \d\d?,? )\d\d)`;
/** The directives of a pattern that read each field. */
const FIELDS = {
  ...{ year: "YyGcx", month: "mbBhjcx", day: "djcx" },
  ...{ hour: "HIcXT", minute: "McXT", second: "ScXT", fraction: "fgn", zone: "zZ" },
};

/** What is wrong with a pattern that strptime would accept, and complete or overwrite unasked. */
export function patternFault(pattern: string): string | undefined {
  const letters = Array.from(pattern.replace("%z %Z", "%z").matchAll(/%-?(.)/g), ([, c]) => c);
  const count = (of: string): number => letters.filter((letter) => of.includes(letter)).length;
  const [twice] = Object.entries(FIELDS).find(([, of]) => count(of) > 1) ?? [];
  if (!count(FIELDS.year)) return "it has no year";
  if (count(FIELDS.day) && !count(FIELDS.month)) return "it has a day but no month";
  if (twice) return `it has the ${twice} twice`;
  if (count("I") && !count("p")) return "it has the 12-hour %I but no %p for AM or PM";
}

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
function parsed(cell: string, patterns: string[]): string {
  const read = (text: string, list: string[]): string =>
    list.length === 0 ? "NULL" : `try_strptime(${text}, [${list.map(literal)}])::TIMESTAMP`;
  const zoned = patterns.filter((pattern) => ZONE_PATTERN.test(pattern));
  const plain = patterns.filter((pattern) => !zoned.includes(pattern));
  // In `+0100 CET`, as Go writes it, the offset says all.
  const offset = `regexp_replace(${cell}, '([+-]\\d{4}) [A-Z]{3,5}$', '\\1')`;
  // With a zone, DuckDB takes 30 February for 1 March, so the time must also be one without it.
  const local = read(
    `regexp_replace(${offset}, '${ZONE}', '')`,
    zoned.map((pattern) => pattern.replace(ZONE_PATTERN, "")),
  );
  // Whatever the pattern, DuckDB reads the words `epoch` and `infinity` as 1900.
  return inRange(`CASE WHEN regexp_matches(${cell}, '\\d') THEN epoch_us(coalesce(
    ${read(cell, plain)}, CASE WHEN ${local} IS NOT NULL THEN ${read(offset, zoned)} END
  )::TIMESTAMP) / 1000 END`);
}

/** A time in a user's pattern. Its zone is moved to the end, where it is checked. */
export function patterned(cell: string, given: string): string {
  const pattern = given.replace("%z %Z", "%z");
  const [before, zone, after] = pattern.split(/(%z)/i);
  if (!after) return parsed(cell, [pattern]);
  const shape = (part: string): string =>
    part.replace(/%-?.|[^]/g, (piece) => {
      if (piece.length > 1) return /[cxXT]/.test(piece) ? ".+?" : " *\\w+";
      return piece === " " ? " +" : `\\Q${piece}\\E`;
    });
  const parts = literal(`^(${shape(before)})(\\S+?)(${shape(after)})$`);
  const moved = `ltrim(regexp_replace(${cell}, ${parts}, '\\1\\3 \\2'))`;
  return parsed(moved, [`${before}${after} ${zone}`.trimStart()]);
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
