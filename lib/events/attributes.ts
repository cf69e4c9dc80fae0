import { buildLog } from "./build_log.ts";
import { type EventLog, historyEnd, type NumberColumn } from "./event_log.ts";

/** One fact about entities. NaN stands for a missing value. */
export interface AttributeColumn extends NumberColumn {
  /** What its numbers are: themselves, instants, or places in `categories`. */
  kind: "number" | "date" | "category";
  /** The distinct texts of a category, in ascending order. Empty for the other kinds. */
  categories: string[];
}

/** A table of facts about a log's entities, such as country or plan. */
export interface Attributes {
  /** Whether the table is a history: its rows say from when they hold, and changes have their own. */
  dated: boolean;
  /** Whether the user has vouched for each column that needs it. */
  safe?: boolean;
  /** The rows as a log of the same entities. An undated row has held since -Infinity. */
  rows: EventLog;
  /** The facts, in the order of those rows. */
  columns: AttributeColumn[];
}

/** Rows of attributes in any order. */
export interface AttributeRows {
  /** Each row's entity, as its place in the log. */
  entities: Int32Array;
  /** From when each row holds, if the table says. */
  validFrom?: Float64Array;
  /** The facts. */
  columns: AttributeColumn[];
}

/** Sorts rows of attributes by the entities of `log`, and then by time. */
export function buildAttributes(log: EventLog, given: AttributeRows): Attributes {
  const { entities, validFrom, columns } = given;
  const rows = buildLog({
    id: { names: log.ids, codes: entities },
    clock: log.clock,
    times: validFrom ?? new Float64Array(entities.length).fill(-Infinity),
    values: columns,
  });
  return {
    dated: validFrom !== undefined,
    // The log has the ids already, and each worker would get a copy.
    rows: { ...rows, ids: [], values: [] },
    columns: columns.map((column, c) => ({ ...column, data: rows.values[c].data })),
  };
}

/** The place of an entity's latest row from strictly before `time`, or -1 if it has none. */
export function attributeRow({ rows }: Attributes, entity: number, time: number): number {
  const end = historyEnd(rows, entity, time);
  return end > rows.offsets[entity] ? end - 1 : -1;
}

/** The same for each of some entities, at its own time. */
export function attributeRows(
  attributes: Attributes,
  { entities, times }: { entities: Int32Array; times: Float64Array },
): Int32Array {
  return entities.map((entity, i) => attributeRow(attributes, entity, times[i]));
}

/** Whether a column may have been written after the time of its row. */
export function needsVouching(attributes: Attributes, column: AttributeColumn): boolean {
  const { dated, rows } = attributes;
  if (!dated || marksLastRows(attributes, column)) return true;
  return column.kind === "date" && column.data.some((date, r) => date > rows.times[r]);
}

/** Fewer rows than the first show no pattern, and about as many as the second are looked at. */
const [FEWEST_ROWS, SAMPLED_ROWS] = [10, 20_000];
/** The least share of only rows, or else of last rows, that has a mark, and the most of earlier ones. */
const MARKED = { only: 0.75, last: 0.98, earlier: 0.01 };

/**
 * Whether one value is kept for each entity's last row, as by a flag for "current" or an empty end
 * date. Any other value then says that a change is to come. A final status such as "closed" is
 * also last, but it is seldom an entity's only row, and it may be all that a new row changes.
 */
function marksLastRows(
  { rows: { offsets }, columns }: Attributes,
  { data }: AttributeColumn,
): boolean {
  const [earlier, changed, only]: number[][] = [[], [], []];
  const stride = Math.ceil(data.length / SAMPLED_ROWS) || 1;
  for (let entity = 0; entity + 1 < offsets.length; entity += stride) {
    const [first, last] = [offsets[entity], offsets[entity + 1] - 1];
    for (let row = first; row < last; row++) earlier.push(row);
    if (first <= last) (first < last ? changed : only).push(last);
  }
  const [judged, least] = only.length >= FEWEST_ROWS ? [only, MARKED.only] : [changed, MARKED.last];
  // A value that most of them have is their median. NaN sorts last.
  const mark = Float64Array.from(judged, (row) => data[row]).sort()[judged.length >> 1];
  const shareOf = (rows: number[], holds: (row: number) => boolean): number =>
    rows.filter(holds).length / rows.length;
  const isMarked = (row: number): boolean => Object.is(data[row], mark);
  const changesMore = (row: number): boolean =>
    columns.some((other) =>
      other.data !== data && !Object.is(other.data[row], other.data[row - 1])
    );
  return earlier.length >= FEWEST_ROWS && shareOf(judged, isMarked) >= least &&
    shareOf(earlier, isMarked) <= MARKED.earlier && shareOf(changed, changesMore) > 0.5;
}

/** Below this share of entities that change, second rows may be accidents in an export of today. */
const FEWEST_CHANGING = 0.1;

/** Whether enough entities have rows from several times for a table to be a history. */
export function isHistory({ rows: { offsets, times } }: Attributes): boolean {
  let [listed, changing] = [0, 0];
  for (let entity = 0; entity + 1 < offsets.length; entity++) {
    const [first, last] = [offsets[entity], offsets[entity + 1] - 1];
    if (last < first) continue;
    listed++;
    if (times[last] > times[first]) changing++;
  }
  return changing > 0 && changing / listed >= FEWEST_CHANGING;
}
