// The summary that a run starts with, so that a misread file shows before anything is trained.
import { counted, percentage } from "../base/mod.ts";
import type { Dataset } from "../events/mod.ts";
import { rareShares } from "../features/mod.ts";
import { headOf, type Learner } from "../models/mod.ts";
import { closedNotes, type Sample, type Target, type Task, type Training } from "../targets/mod.ts";
import { dataSummary } from "./data_summary.ts";
import { reachOf } from "./option_usage.ts";

/** A sentence on the log, and the target's on the examples. `readings`: models read series. */
export function dataNotes(
  data: Dataset,
  options: Pick<Sample, "examples" | "sampling" | "length" | "moments"> & {
    target: Target;
    task?: Task;
    readings?: boolean;
    until?: string[];
  },
): string[] {
  const { target, readings, examples, sampling, length, moments } = options;
  const { name, entities, events, types, first, last } = dataSummary(data, target);
  const kinds = types > 0 ? ` of ${counted(types, "type")}` : "";
  const noun = readings && types === 0 ? "reading" : "event";
  return [
    `${name}: ${counted(events, noun)}${kinds} from ${counted(entities, "entity")}, ` +
    `${first} to ${last}.`,
    ...target.notes({
      examples,
      sampling,
      length,
      moments,
      noun,
      describe: headOf(options.task ?? target.task).describe,
    }),
    ...options.until?.length ? [] : closedNotes(data, examples),
  ];
}

/** For each categorical column with rare values, how much of it the networks cannot tell apart. */
export function rareNotes(learners: Learner[], training: Training): string[] {
  if (!reachOf(learners).moments) return [];
  return rareShares(training).filter(({ share }) => share > 0).map(({ field, kept, share }) =>
    `Networks know ${counted(kept, field ? "value" : "event type")}${
      field ? ` of ${field}` : ""
    }; ` +
    `${percentage(share)} of the training events have a rarer one.`
  );
}
