import type { ColumnTable } from "arquero";
import { InputError } from "../base/mod.ts";
import { type Dataset, entityCount, formatInstant, parseInstant } from "../events/mod.ts";
import { headOf, predict } from "../models/mod.ts";
import { nameKey } from "../read/mod.ts";
import {
  defaultLogEnd,
  type Examples,
  examplesAt,
  parseTarget,
  type Target,
} from "../splits/mod.ts";
import { type DataShape, shapeOf, type TrainedModel } from "./fit.ts";

/**
 * An Arquero table.
 * @internal
 */
export type Table = ColumnTable;

/** The settings of {@linkcode score}. */
export interface ScoreOptions {
  /** Only what came before this is known. Default: the log's end, or on numeric time each entity's. */
  asOf?: string | number;
  /** Told who was scored, and any doubt. */
  onNote?: (note: string) => void;
}

/** Predictions for everyone whom the model's target scores, as an Arquero table in order of `id`. */
export async function score(
  model: TrainedModel,
  data: Dataset,
  { asOf, onNote }: ScoreOptions = {},
): Promise<Table> {
  expectShape(model.shape, shapeOf(data));
  const { log } = data;
  const target = parseTarget(data, { ...model.target, scoring: true });
  const logEnd = defaultLogEnd(data);
  const time = asOf === undefined ? logEnd : parseInstant(asOf, log.clock, "--as-of");
  const ownEnds = asOf === undefined && log.clock === "numeric";
  const examples = ownEnds ? atOwnEnds(data, target) : examplesAt(log, target, [time]);
  const when = ownEnds ? "each one's own end" : formatInstant(time, log.clock);
  const count = examples.entities.length;
  if (count === 0) {
    throw new InputError(
      `Cannot score as of ${when}: no entity can be scored for "${target.outcome}" then. ` +
        "Give another --as-of",
    );
  }
  onNote?.(`Scored ${count.toLocaleString("en-US")} as of ${when}, for "${target.outcome}".`);
  if (time > logEnd) {
    const end = formatInstant(logEnd, log.clock);
    onNote?.(`The log ends on ${end}, so everyone counts as silent since then.`);
  }

  const { task } = model.fit;
  const predictions = await predict(model.fit, { data, examples });
  const columns = headOf(task).columns?.(predictions) ??
    task.responses.map((name, column) => [
      name,
      predictions.data.filter((_, cell) => cell % predictions.columns === column),
    ]);
  const { table } = await import("arquero");
  const ids = Array.from(examples.entities, (entity) => log.ids[entity]);
  return table([["id", ids], ...columns] as never);
}

/** Each entity one step after its last event. */
function atOwnEnds({ log }: Dataset, target: Target): Examples {
  const ends = Array.from({ length: entityCount(log) }, (_, entity) => ({
    entity,
    time: Math.floor(log.times[log.offsets[entity + 1] - 1]) + 1,
  })).filter(({ entity, time }) => target.scored(entity, time));
  return {
    entities: Int32Array.from(ends, ({ entity }) => entity),
    times: Float64Array.from(ends, ({ time }) => time),
  };
}

/** Refuses data of another kind than the model was trained on. */
export function expectShape(trained: DataShape, given: DataShape): void {
  const aspects: ((shape: DataShape) => string)[] = [
    ({ company }) => company ? "a company's three files" : "one log file",
    ({ clock }) => clock === "calendar" ? "dates as times" : "plain numbers as times",
    ({ types }) => types ? "event types" : "no event types",
    ({ values }) => values.length > 0 ? `the values ${values.join(", ")}` : "no values",
  ];
  const differs = aspects.find((words) => nameKey(words(trained)) !== nameKey(words(given)));
  if (!differs) return;
  throw new InputError(
    `Cannot score this data: the model was trained with ${differs(trained)}, and is given ` +
      `${differs(given)}. Score data of the same kind, or fit again`,
  );
}
