import { counted } from "../base/mod.ts";
import {
  type Dataset,
  entityCount,
  formatInstant,
  historyEnd,
  withAllEvents,
} from "../events/mod.ts";
import { defaultLogEnd } from "../splits/mod.ts";
import { logsOf } from "../targets/mod.ts";

/** Up to this many rows of a thin tail are named. */
const NAMED = 3;

/** What a command made of the log's end. */
export interface EndUse {
  /** Where steady activity ends. */
  end: number;
  /** The latest instant that the command looks at. */
  until: number;
  /** The option that would choose it. */
  option: "--dates" | "--as-of";
  /** Whether that option was given. */
  given: boolean;
}

/** A note on the rows that follow the end of steady activity, if there are any and they matter. */
export function endNotes(data: Dataset, { end, until, option, given }: EndUse): string[] {
  const logEnd = defaultLogEnd(data);
  if (end >= logEnd || (given && until <= end)) return [];
  const at = (time: number): string => formatInstant(time, data.log.clock);
  const named: string[] = [];
  let [count, last] = [0, end];
  for (const log of logsOf(withAllEvents(data))) {
    for (let entity = 0; entity < entityCount(log); entity++) {
      for (let row = historyEnd(log, entity, end); row < log.offsets[entity + 1]; row++) {
        last = Math.max(last, log.times[row]);
        if (count++ < NAMED) named.push(`"${log.ids[entity]}" at ${at(log.times[row])}`);
      }
    }
  }
  if (count === 0) return [];
  const rows = count > NAMED
    ? `, far fewer than usual, up to ${at(last)}`
    : `: ${named.join(", ")}`;
  const effect = given
    ? `With this ${option} the thin stretch counts as complete, so entities may look silent.`
    : `Without ${option}, the later rows are not looked at. If the log is complete, give --log-end ${
      at(logEnd)
    }.`;
  return [
    `Steady activity ends at ${at(end)}, and the log goes on for ${
      counted(count, "row")
    }${rows}. ` +
    effect,
  ];
}
