// Months of stragglers after a log's steady activity, and how to tell them from a quiet season.
import { countBelow } from "../base/mod.ts";
import { eventsIn, eventsOn, type Tally } from "./tally.ts";

const [MONTH, YEAR] = [31, 365];
/** Each month of a long tail has less than this share of a steady month's events. */
const TRICKLE = 0.1;
/** A tail lasts until this share of its events has come, so that rows dated far ahead add nothing. */
const BULK = 0.9;
/** A quiet season has as many events as a year earlier, within this factor. */
const SEASON = 3;
/** Fewer events than this show no activity. */
const SOME = 3;

/** Whether three steady months end with `days[at]`, and months of a mere trickle follow. */
export function collapsesAfter(tally: Tally, at: number): boolean {
  const { days } = tally;
  const end = days[at];
  const monthAfter = (day: number): number => eventsIn(tally, [day, day + MONTH]);
  const months = [1, 2, 3].map((back) => monthAfter(end - back * MONTH));
  // A cohort that decays was never steady.
  if (2 * months[0] < Math.max(...months)) return false;
  // The last open cases of a log close within weeks, and rows dated far ahead make no trickle.
  if (tailDays(tally, at) < 2 * MONTH || monthAfter(end + MONTH) < SOME) return false;

  const steady = Math.min(...months);
  for (let later = at + 1; later < days.length; later++) {
    if (monthAfter(days[later] - 1) >= TRICKLE * steady) return false;
    // A month's trickle could hide a few ordinary days at its start.
    if (days[later] <= end + 7 && eventsOn(tally, later) >= steady / MONTH / 2) return false;
  }
  return true;
}

/** Whether the log was about as quiet a year earlier as it is after `days[at]`. */
export function isQuietSeason(tally: Tally, at: number): boolean {
  const length = Math.min(YEAR, tailDays(tally, at));
  if (length < MONTH) return false;
  // Seasons start and end on other days each year, so the middle half is compared. If that was
  // closed altogether, the last quarter shows the opening.
  return [[1 / 4, 3 / 4], [3 / 4, 1]].some((shares) => {
    const span = shares.map((share) => tally.days[at] + Math.round(share * length));
    const counts = [0, YEAR].map((back) => eventsIn(tally, span.map((day) => day - back)));
    const fewer = Math.min(...counts);
    return fewer >= SOME && Math.max(...counts) <= SEASON * fewer;
  });
}

/** For how many days the log goes on after `days[at]`. */
function tailDays({ days, before }: Tally, at: number): number {
  const bulk = before[at + 1] + BULK * (before.at(-1)! - before[at + 1]);
  return days[countBelow(before, bulk) - 1] - days[at];
}
