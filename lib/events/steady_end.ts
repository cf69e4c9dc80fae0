// Where steady activity ends. A row dated ahead, an export cut at 02:00 and an unfinished last week
// all look alike: the events of a day drop, by more than chance, and never come back.
import { historyEnd, type Timeline } from "./event_log.ts";
import { collapsesAfter, isQuietSeason } from "./long_tail.ts";
import { eventsIn, eventsOn, type Tally, tallyOf } from "./tally.ts";

/** A day is thin if it has less than this share of its usual events. */
const THIN = 0.75;
/** The first thin day must fall short by this many standard deviations. */
const DEVIATIONS = 3.5;
/** A later day with no more events than this does not show that activity came back. */
const FEW = 2;
/** What is usual is learned from at least this many days, days with events, and events. */
const USUAL = { days: 28, busy: 4, events: 50 };
/** In what is usual, no day counts for more than this quantile of the days. */
const CAP = 0.9;
/** A thin tail has at most this share of the log. */
const MOST_SHARE = 0.2;
/** A short one has no more events than the week before it, or than this. */
const HANDFUL = 10;
/** Rows dated far ahead lie on at most this many dates. On more, a business has opened again. */
const DATES_AHEAD = 3;
/**
 * The last hours of a day start this share of it after its last event. They are compared with so
 * many weeks, and missed if so many entities are.
 */
const LAST_HOURS = { grace: 1 / 48, weeks: 5, entities: 7 };

/**
 * The end of the last day of steady activity, for days of length `day`. It is the end of the last
 * event's day, unless the log has a thin tail.
 */
export function steadyEnd(log: Timeline, day: number): number {
  const tally = tallyOf(log, day);
  const { days, before } = tally;
  // `ahead` counts the events beyond a long silence, which may be many: a renewal date for everyone.
  let [last, ahead] = [days.length - 1, 0];
  for (let at = last - 1; at >= 2; at--) {
    const tail = log.times.length - before[at + 1];
    if (tail > MOST_SHARE * log.times.length) break;
    if (isLongSilence(tally, at)) ahead = tail;
    const isShort = tail - ahead <= Math.max(eventsIn(tally, [days[at] - 7, days[at]]), HANDFUL);
    const isThin = (isShort && dropsAfter(tally, at)) || collapsesAfter(tally, at);
    if (isThin && !isQuietSeason(tally, at)) last = at;
  }
  if (last > 0 && stopsEarly(log, { start: days[last] * day, day })) last--;
  return ((days[last] ?? -Infinity) + 1) * day;
}

/** Whether only a few dates follow `days[at]`, after more than a week and than the four gaps before. */
function isLongSilence({ days }: Tally, at: number): boolean {
  const before = days[at] - days[Math.max(0, at - USUAL.busy)];
  return days.length - 1 - at <= DATES_AHEAD && days[at + 1] - days[at] > Math.max(7, before);
}

/**
 * Whether a day's events stop at an hour after which its weekday still has many. That shows a cut
 * in a log so small that the day's count could be chance.
 */
function stopsEarly(log: Timeline, { start, day }: Record<"start" | "day", number>): boolean {
  const end = start + day;
  const stop = log.times.reduce(
    (latest, time) => time < end && time > latest ? time : latest,
    start,
  );
  function entitiesIn(from: number, to: number): number {
    let count = 0;
    for (let entity = 0; entity < log.offsets.length - 1; entity++) {
      const row = historyEnd(log, entity, to) - 1;
      if (row >= log.offsets[entity] && log.times[row] >= from) count++;
    }
    return count;
  }
  /** Their median number in the same hours of the same weekday. */
  function usualIn(from: number, to: number): number {
    const backs = Array.from({ length: LAST_HOURS.weeks }, (_, week) => 7 * (week + 1) * day);
    const counts = backs.map((back) => entitiesIn(from - back, to - back));
    return counts.sort((a, b) => a - b)[LAST_HOURS.weeks >> 1];
  }
  const later = stop + LAST_HOURS.grace * day;
  const missed = usualIn(later, end);
  if (missed < LAST_HOURS.entities || missed <= (1 - THIN) * usualIn(start, end)) return false;
  // A nightly job that ran earlier than usual has brought the whole day's entities by then.
  return Math.sqrt(entitiesIn(start, end)) - Math.sqrt(usualIn(start, later)) < DEVIATIONS / 2;
}

/** Whether activity drops after `days[at]` for good. A day is judged with the silence before it. */
function dropsAfter(tally: Tally, at: number): boolean {
  const { days, before, burst } = tally;
  const usual = usualWeek(tally, at);
  const usualIn = (span: number[]): number =>
    usual.reduce((sum, events, weekday) => sum + events * occurrences(weekday, span), 0);
  // A slow decline is no drop, so what is expected falls with the latest days.
  let from = at - 1;
  while (from > 0 && before[at + 1] - before[from + 1] < USUAL.events) from--;
  const level = Math.min(1, (before[at + 1] - before[from + 1]) / usualIn([days[from], days[at]]));
  const trend = weeklyFall(tally, days[at]);
  const expected = (i: number): number => trend * level * usualIn([days[i - 1], days[i]]);
  const thin = (i: number): boolean => eventsOn(tally, i) < THIN * expected(i);
  // The square root of a Poisson count has a standard deviation of 1/2, whatever its mean.
  const shortfall = Math.sqrt(expected(at + 1)) - Math.sqrt(eventsOn(tally, at + 1));
  if (!thin(at + 1) || shortfall < DEVIATIONS * Math.sqrt(burst) / 2) return false;
  for (let later = at + 2; later < days.length; later++) {
    if (eventsOn(tally, later) > FEW && !thin(later)) return false;
  }
  return true;
}

/** The factor by which the weeks up to a day keep falling: the gentler of the last two, or 1. */
function weeklyFall(tally: Tally, day: number): number {
  const weekTo = (end: number): number => eventsIn(tally, [end - 7, end]);
  const falls = [day, day - 7].filter((end) => end - 14 >= tally.days[0] - 1)
    .map((end) => weekTo(end) / weekTo(end - 7));
  return Math.min(1, Math.max(0, ...falls)) || 1;
}

/** The mean events on each weekday, over the weeks up to `days[at]`. */
function usualWeek(tally: Tally, at: number): number[] {
  const { days, before } = tally;
  const enough = (from: number): boolean =>
    days[at] - days[from] >= USUAL.days && at - from >= USUAL.busy &&
    before[at + 1] - before[from + 1] >= USUAL.events;
  let from = at;
  while (from > 0 && !enough(from)) from--;
  const counts = Array.from({ length: at - from }, (_, k) => eventsOn(tally, from + 1 + k));
  // One sale or bulk import must not make the ordinary days after it look thin.
  const cap = counts.toSorted((a, b) => a - b)[Math.floor(CAP * (counts.length - 1))];
  const sums = new Array<number>(7).fill(0);
  counts.forEach((count, k) => sums[(days[from + 1 + k] % 7 + 7) % 7] += Math.min(count, cap));
  const daily = sums.reduce((a, b) => a + b) / (days[at] - days[from]);
  return sums.map((sum, weekday) => {
    const seen = occurrences(weekday, [days[from], days[at]]);
    return seen > 0 ? sum / seen : daily;
  });
}

/** How often a weekday comes after one day, up to and including another. */
function occurrences(weekday: number, [after, until]: number[]): number {
  return Math.floor((until - weekday) / 7) - Math.floor((after - weekday) / 7);
}
