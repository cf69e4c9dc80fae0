import { InputError } from "../base/mod.ts";
import { type Dataset, DAY, type EventLog } from "../events/mod.ts";

/**
 * The text of a simulated company's three CSV files, by file name. Reading them back gives the
 * same customers, events and usage.
 *
 * @example
 * ```ts
 * import { companyFiles, simulateCompany } from "rowbeat";
 *
 * const files = companyFiles(simulateCompany({ customers: 5 }));
 * console.log(files["subscriptions.csv"]);
 * ```
 */
export function companyFiles(data: Dataset): Record<string, string> {
  const { log, subscriptions } = data;
  // Cells are written bare, which is safe only for the simulator's own names.
  if (!data.simulated || !subscriptions) {
    throw new InputError(
      `Cannot write the company's files: the data must be a simulated company, not "${data.name}". ` +
        "Make one with simulateCompany",
    );
  }
  const { plan, mrr, signup, churn, usage } = subscriptions;
  // Formatting each of a few hundred days once is far quicker than a Date for every row.
  const dates = new Map<number, string>([[Infinity, ""]]);
  const date = (time: number): string => {
    const day = Math.floor(time / DAY);
    if (!dates.has(day)) dates.set(day, new Date(time).toISOString().slice(0, 10));
    return dates.get(day)!;
  };
  const customers = log.ids.map((id, c) =>
    `${id},${plan.names[plan.codes[c]]},${mrr[c]},${date(signup[c])},${date(churn[c])}`
  );
  const events = logLines(log, (time) => `${date(time)} ${timeOfDay(time)}`);
  const uses = logLines(usage, (time, row) => `${usage.values[0].data[row]},${date(time)}`);
  return {
    "subscriptions.csv": csv("user_id,plan_type,mrr,signup_date,churn_date", customers),
    "user_events.csv": csv("user_id,event_type,timestamp", events),
    "feature_usage.csv": csv("user_id,feature_name,usage_count,date", uses),
  };
}

/** A file of these lines under this header. */
export function csv(header: string, lines: string[]): string {
  return [header].concat(lines, "").join("\n");
}

/** One line an event: the id, the type, and then the `rest`. */
function logLines(log: EventLog, rest: (time: number, row: number) => string): string[] {
  const { names, codes } = log.types!;
  const lines: string[] = [];
  log.ids.forEach((id, entity) => {
    for (let row = log.offsets[entity]; row < log.offsets[entity + 1]; row++) {
      lines.push(`${id},${names[codes[row]]},${rest(log.times[row], row)}`);
    }
  });
  return lines;
}

function timeOfDay(time: number): string {
  const seconds = time % DAY / 1000;
  const pad = (part: number): string => String(Math.floor(part)).padStart(2, "0");
  return `${pad(seconds / 3600)}:${pad(seconds / 60 % 60)}:${pad(seconds % 60)}`;
}
