// What the labels were taken to be, so that a wrong guess shows before anything is trained.
import { percentage, whole } from "../base/mod.ts";
import type { Dataset } from "../events/mod.ts";
import { mean, standardDeviation } from "../stats/mod.ts";
import { originOf, responseOf, type Task } from "./examples.ts";
import type { Sample } from "./target.ts";

const MOST_LISTED = 12;
/** Whole numbers with no more distinct values than this may be codes of classes. */
const FEW_VALUES = 30;
/** A 32-bit float rounds by about a hundredth of a spread of this share of its size. */
const FINEST_SPREAD = 5e-6;

/** A sentence on the examples, and one on each response. */
export function labelNotes(
  data: Dataset,
  { task, examples, describe: describeLevels }: Sample & { task: Task },
): string[] {
  const { group, times, values } = data.labels ??
    { times: examples.times, values: examples.labels };
  const { rows } = examples.labels;
  const entities = new Set(examples.entities).size;
  const groups = group
    ? ` in ${
      new Set(examples.entities.map((entity) => group.keys[entity])).size
    } groups of ${group.name}`
    : "";
  const input = times ? "the history before its time" : "its whole history";
  const lines = task.responses.map((name, column) => {
    const known = responseOf(examples.labels, column);
    const missing = known.length < rows ? `; ${whole(rows - known.length)} missing` : "";
    const { kind } = task.kinds?.[column] ?? { kind: task.head };
    const codes = kind === "count" && new Set(known).size <= FEW_VALUES
      ? ` If these are classes, give --kinds ${name}=class; if grades, ${name}=ordinal.`
      : "";
    const coarse = standardDeviation(known) < FINEST_SPREAD * Math.abs(mean(known))
      ? " Labels keep about seven digits, and these differ only in the last: subtract a constant."
      : "";
    const words = kind === "ordinal"
      ? `ordered levels, ${describeLevels!({ rows: known.length, columns: 1, data: known })}`
      : describe(known, { kind, origin: originOf(task.kinds?.[column]) });
    return `Response ${name}: ${words}${missing}.${coarse || codes}`;
  });
  const unlisted = lines.length - MOST_LISTED;
  return [
    `There are ${whole(rows)} examples of ${
      whole(entities)
    } entities${groups}, each with ${input}.`,
    ...values.rows > rows
      ? [`Rows left out for having no label: ${whole(values.rows - rows)}.`]
      : [],
    ...lines.slice(0, MOST_LISTED),
    ...unlisted > 0 ? [`Responses not listed here: ${whole(unlisted)}.`] : [],
  ];
}

function describe(known: Float32Array, { kind, origin }: { kind: string; origin: number }): string {
  if (kind === "binary") return `0 or 1, with a base rate of ${percentage(mean(known))}`;
  if (kind === "class") {
    const counts: number[] = [];
    for (const label of known) counts[label] = (counts[label] ?? 0) + 1;
    const sizes = counts.filter(Boolean);
    return `${sizes.length} classes, of which the rarest has ${whole(Math.min(...sizes))} ` +
      `and the commonest ${whole(Math.max(...sizes))}`;
  }
  const sorted = known.toSorted();
  const [least, most] = [sorted[0], sorted.at(-1)!].map((label) =>
    Number((origin + Number(label.toPrecision(6))).toPrecision(15))
  );
  const what =
    { amount: "an amount", count: "a count", own: "a number for a custom head," }[kind] ??
      "a number";
  return `${what} from ${least} to ${most}`;
}
