import { indices, InputError, joined } from "../base/mod.ts";
import { type Dataset, holdsReadings, type Labels, seenBefore } from "../events/mod.ts";
import { atOwnEnds, scoredAtOwnEnds } from "./activity.ts";
import { inTime } from "./dated_labels.ts";
import { type Examples, examplesWhere, responseOf, takeExamples, type Task } from "./examples.ts";
import { listedTarget, NOT_FOR_LISTS, taskOf } from "./listed.ts";
import { examplesAt, type Scoring, type TargetSettings } from "./target.ts";
import type { TargetKind } from "./target_kind.ts";
import { whileOpen } from "./until.ts";

/** The target whose examples and outcomes are the rows of the data's labels. */
export const labelsKind: TargetKind = {
  spellings: ["labels"],
  suits: ({ labels }) => labels !== undefined,
  refuses: [[
    ["target", "at", ...NOT_FOR_LISTS.filter((name) => name !== "horizon")],
    "the file says what is predicted, and from when. Leave one of them out",
  ]],
  // A whole history ends at its last event that is input, or that time would tell of the dropped.
  make({ inputs: data }, settings) {
    const labels = openLabels(data, settings);
    const { values } = labels;
    expectLearnable(labels);
    const rows = indices(values.rows).filter((row) =>
      !values.data.subarray(row * values.columns, (row + 1) * values.columns).every(Number.isNaN)
    );
    const examples = takeExamples({ ...momentsOf(data, labels), labels: values }, rows);
    const task = taskOf(labels, settings);
    const scoring = labelScoring(data, { ...settings, task });
    const listed = listedTarget({ ...data, labels }, { task, examples, outcome: scoring.outcome });
    const target = { ...listed, scoring };
    return settings.backtest ? inTime(target, { data, examples, settings }) : target;
  },
  scoring: labelScoring,
};

/** The labels but for the rows that come after their entity's first event of `--until`. */
function openLabels(data: Dataset, settings: TargetSettings): Labels {
  const labels = data.labels!;
  const { entities, times } = labels;
  if (!times || !settings.until) return labels;
  const open = whileOpen(data, settings);
  const rows = indices(times.length).filter((row) => open(entities[row], times[row]));
  if (rows.length === 0) {
    throw new InputError(
      "Cannot use --until: every row of --labels comes after such an event. Name other types",
    );
  }
  const { labels: values, ...moments } = takeExamples(
    { entities, times, labels: labels.values },
    rows,
  );
  return { ...labels, ...moments, values };
}

/** The rows of the data's labels if it has any, and otherwise everyone. */
function labelScoring(
  data: Dataset,
  { task, wholeHistories, until }: TargetSettings & { task: Task },
): Scoring {
  const { log, labels } = data;
  const listed = new Set(labels?.entities);
  const open = whileOpen(data, { until, scoring: true });
  const scored = (entity: number, time: number): boolean =>
    (!labels || listed.has(entity)) && seenBefore(data, entity, time) && open(entity, time);
  const ownTimes = labels?.times
    ? {
      examples: () => examplesWhere(momentsOf(data, labels), open),
      when: "each row's time",
      fixed: true,
    }
    : wholeHistories || log.clock === "numeric"
    ? scoredAtOwnEnds(data, { scored, instant: true })
    : undefined;
  return {
    outcome: nameResponses(task),
    at: (time) => examplesAt(log, { scored }, [time]),
    ownTimes,
    end: "last reading",
    goesStale: until !== undefined || holdsReadings(log),
    timed: labels?.times !== undefined,
  };
}

/** The moments that the rows of a labels file stand for. */
export function momentsOf(data: Dataset, { entities, times }: Labels): Examples {
  return times ? { entities, times } : atOwnEnds(data, entities, { instant: true });
}

/** The responses in words: "speaker", "oak and ash", "40 responses". */
function nameResponses({ responses }: Task): string {
  return responses.length > 3 ? `${responses.length} responses` : joined(responses);
}

function expectLearnable({ responses, kinds, values, times }: Labels): void {
  if (responses.length === 0) {
    throw new InputError(
      "Cannot train on --labels: it has no column to predict beside the id, time and group. Add one",
    );
  }
  responses.forEach((name, column) => {
    const refusal = (why: string): InputError => new InputError(`Cannot learn "${name}": ${why}`);
    if (name === "id" || (name === "time" && times)) {
      throw refusal(
        "`score` prints a column of that name already. Rename or remove it in --labels",
      );
    }
    const known = responseOf(values, column);
    const distinct = new Set(known).size;
    if (distinct < 2) {
      const fault = distinct === 0 ? "it has no labels" : "all of its labels are the same";
      throw refusal(`${fault}. Remove the column from --labels`);
    }
    if (kinds[column].kind === "class" && distinct === known.length) {
      throw refusal("no two rows share a class. Remove the column from --labels");
    }
  });
}
