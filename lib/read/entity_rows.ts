// What the tables of attributes and of labels share: each row is about an entity of the log.
import { indices, InputError, takeRows } from "../base/mod.ts";
import type { Dataset, EventLog } from "../events/mod.ts";
import { numberColumn } from "./number_column.ts";
import { OBVIOUS } from "./roles.ts";
import { noteLeftOut, placesOf, quoteCell, type Source } from "./source.ts";
import { joinIds } from "./spellings.ts";
import {
  cellError,
  leaveOut,
  loadTable,
  requireRows,
  type Table,
  type TableFile,
} from "./table.ts";
import { textColumn } from "./text_column.ts";
import { dateColumn, withTime } from "./time_column.ts";

/** The file's spelling of the first of these names that it has a column for. */
export function firstColumn(file: Source, names: string[]): string | undefined {
  return file.header[names.flatMap((name) => placesOf(file, name))[0]];
}

/** The first of these names that the file has, as its column of ids. */
export function idColumn(file: Source, names: string[]): string {
  const id = firstColumn(file, names);
  if (id !== undefined) return id;
  throw new InputError(
    `Cannot read ${file.path}: none of its columns, ${file.header.slice(0, 50).join(", ")}, ` +
      "is the id. Name that column as in the log, and give the name with --id",
  );
}

/** The names that a table beside this log may have for its id, the likeliest first. */
export function idNames({ reading }: Pick<Dataset, "reading">): string[] {
  return [reading?.id ?? [], ...OBVIOUS.id].flat();
}

/** A file's id column, and its time: the columns that the log's is in, or the first of `others`. */
export function keyColumns(
  file: Source,
  { data: { reading }, others }: { data: Dataset; others: string[] },
): { id: string; time: string[] } {
  const id = idColumn(file, idNames({ reading }));
  const names = reading?.time?.split(",") ?? [];
  const parts = names.flatMap((name) => firstColumn(file, [name]) ?? []);
  const other = firstColumn(file, [reading?.time ?? OBVIOUS.time.flat(), others].flat());
  return { id, time: parts.length > 0 ? parts : [other ?? []].flat() };
}

/** A loaded table with each row's entity, or -1 where the log does not have its id. */
export type EntityTable = Table & { id: string; log: EventLog; entities: Int32Array };

/** Loads the column `id` and the `others`, and joins the rows to the entities of the log. */
export async function loadEntityTable(
  file: TableFile,
  { id, others, log }: { id: string; others: string[]; log: EventLog },
): Promise<EntityTable> {
  const table = await loadTable(file, id, others);
  requireRows(table);
  const { names, codes } = await textColumn(table, id);
  const entities = takeRows(joinIds(names, log.ids), codes);
  const unknown = entities.filter((entity) => entity < 0).length;
  if (unknown === entities.length) {
    const complaint = "is not in the log, and nor is any other id here. Spell them alike: the " +
      `log has ${quoteCell(log.ids[0])}`;
    throw await cellError(table, { column: id, row: 0 }, complaint);
  }
  noteLeftOut(table, unknown, `whose ${id} is not in the log`);
  return { ...table, id, log, entities };
}

/** The table without its rows of no entity, such as a total, so that they settle nothing. */
export async function withoutUnknownIds(table: EntityTable): Promise<EntityTable> {
  if (!table.entities.includes(-1)) return table;
  const places = (table.kept ?? indices(table.rowCount)).filter((_, row) =>
    table.entities[row] < 0
  );
  await table.db.createTexts("unknown_ids", [Array.from(places, String)]);
  const known = await leaveOut(table, "rowid IN (SELECT c0::BIGINT FROM unknown_ids)");
  return { ...known, entities: table.entities.filter((entity) => entity >= 0) };
}

/** Each row's time on the log's clock, from one column or two. With no column, there is none. */
export async function rowTimes(
  table: EntityTable,
  columns: string[],
): Promise<Float64Array | undefined> {
  if (columns.length === 0) return undefined;
  const take = table.log.clock === "calendar" ? dateColumn : numberColumn;
  return await take(...withTime(table, columns), { optional: false });
}

/** The rows by entity, time and place, and beside each the first row with its entity and time. */
export function sortedRows(
  entities: Int32Array,
  times?: Float64Array,
): Record<"order" | "firsts", Int32Array> {
  const compare = (a: number, b: number): number =>
    entities[a] - entities[b] || (times ? times[a] - times[b] : 0);
  const order = new Int32Array(Array.from(indices(entities.length)).sort(compare));
  const firsts = order.slice();
  for (let i = 1; i < order.length; i++) {
    if (compare(order[i - 1], order[i]) === 0) firsts[i] = firsts[i - 1];
  }
  return { order, firsts };
}

/** Refuses the first row that has the entity and time of an earlier one, and other values. */
export async function requireAgreement(
  table: EntityTable,
  { times, columns, column = table.id, complaint }: {
    times?: Float64Array;
    columns: { data: ArrayLike<number> }[];
    column?: string;
    complaint: string;
  },
): Promise<void> {
  const { order, firsts } = sortedRows(table.entities, times);
  const row = order.reduce((least, row, i) => {
    const isRepeat = firsts[i] !== row && table.entities[row] >= 0 && row < least;
    return isRepeat && columns.some(({ data }) => !Object.is(data[row], data[firsts[i]]))
      ? row
      : least;
  }, Infinity);
  if (row < Infinity) throw await cellError(table, { column, row }, complaint);
}
