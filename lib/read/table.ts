import { indices, InputError, type OptionsOf, takeRows } from "../base/mod.ts";
import type { FormatHints } from "../events/mod.ts";
import { type Database, openDatabase, startsVisibly, trimmed } from "./database.ts";
import { joinParts } from "./join_parts.ts";
import { HELD_NAME, type HeldRows, openHeld } from "./memory_source.ts";
import { type DataSource, openPart, pathsOf } from "./open_source.ts";
import { findInputs, nameOf } from "./paths.ts";
import {
  columnName,
  noteLeftOut,
  type OpenOptions,
  type Part,
  placesOf,
  quoteCell,
  type Source,
} from "./source.ts";

/** How a file is written, where it cannot be told from the file. */
export interface FormatOptions
  extends
    Pick<OptionsOf<"readDataset">, "encoding" | "timeFormat" | "decimal" | "sheet" | "categories"> {
  /** How an earlier export was written, for a file that is too small to show it. */
  hints?: FormatHints;
}

/** An open file whose columns are known and whose rows are not yet loaded. */
export interface TableFile extends Source {
  /** The database that the rows go into. */
  db: Database;
  /** What the user said of the format. */
  format: FormatOptions;
  /** The same, filled in as whole columns settle more of it. */
  settled: FormatHints;
}

/** A file with some of its columns loaded as text, ready to be taken as text, numbers or times. */
export interface Table extends TableFile {
  /** SQL for each loaded column as text, by its place. An empty cell may be NULL. */
  texts: Map<number, string>;
  /** The name of the SQL table that holds these rows, if they are a shard of `cells`. */
  shard?: string;
  /** The way in which each column has been read so far, by option and column. */
  ways: Map<string, string>;
  /** How many rows there are. */
  rowCount: number;
  /** How many rows were loaded, those that are no data included. */
  loaded: number;
  /** The places among them of the rows of data, if some are none. */
  kept?: Int32Array;
}

/** Opens a file or rows in memory, lets `read` take what it needs, and closes it. */
export async function withFile<T>(
  from: DataSource,
  options: FormatOptions & OpenOptions,
  read: (file: TableFile) => Promise<T>,
): Promise<T> {
  const paths = pathsOf(from);
  const inputs = findInputs(paths ?? []);
  const db = await openDatabase();
  try {
    const { timeFormat, decimal, encoding } = options;
    const said = Object.entries({ timeFormat, decimal, encoding }).filter(([, value]) => value);
    const parts: Part[] = paths ? [] : [openHeld(db, from as HeldRows)];
    for (const input of inputs) {
      const part = await openPart(db, input, options);
      if (part) parts.push({ ...part, keys: input.keys });
    }
    const source = joinParts(db, parts, paths ? nameOf(paths) : HELD_NAME);
    await db.sizeFor(source.rows * source.header.length);
    return await read({ ...source, db, format: options, settled: Object.fromEntries(said) });
  } finally {
    db.close();
  }
}

/** Loads the column `id` and the `others`. Rows without an id are left out and counted in a note. */
export async function loadTable(file: TableFile, id: string, others: string[]): Promise<Table> {
  const { db } = file;
  const places = [id, ...others].map((name) => placesOf(file, columnName(file, name)));
  const { texts, rows: loaded } = await file.load([...new Set(places.flat())]);
  const rawId = texts.get(places[0][0])!;
  const table = await leaveOut(
    { ...file, texts, ways: new Map(), rowCount: loaded, loaded },
    `CASE WHEN ${startsVisibly(rawId)} THEN false ELSE ${trimmed(rawId)} = '' END`,
  );
  const lack = `no ${columnName(file, id)}`;
  if (table.rowCount === 0 && loaded > 0) {
    throw new InputError(`Cannot read ${file.path}: every row has ${lack}. Fill that column`);
  }
  noteLeftOut(file, loaded - table.rowCount, `with ${lack}`);
  for (const alike of places.filter(({ length }) => length > 1)) {
    const [first, ...repeats] = alike.map((place) => trimmed(texts.get(place)!));
    const differ = repeats.map((repeat) => `${repeat} <> ${first}`).join(" OR ");
    const found = await db.rows(`SELECT 1 FROM cells WHERE is_data AND (${differ}) LIMIT 1`);
    if (found.length === 0) continue;
    const name = file.header[alike[0]];
    throw new InputError(
      `Cannot read ${file.path}: ${alike.length} columns are named "${name}" and their values ` +
        `differ. Name the one that you mean, as "${name}#1" for the first, or rename the others`,
    );
  }
  return table;
}

/** The table without the rows of `cells` that meet a condition. */
export async function leaveOut<T extends Table>(table: T, condition: string): Promise<T> {
  const { db, loaded } = table;
  const [[count]] = await db.rows<[bigint]>(`UPDATE cells SET is_data = false WHERE ${condition}`);
  if (count === 0n) return table;
  const out = new Int32Array(loaded);
  await db.byPlace(out, {
    number: "1",
    from: "FROM (SELECT rowid AS place FROM cells WHERE NOT is_data)",
  });
  const kept = indices(loaded).filter((place) => !out[place]);
  return { ...table, kept, rowCount: kept.length };
}

/** Refuses a table that has a header and nothing else. */
export function requireRows({ path, rowCount }: Table): void {
  if (rowCount > 0) return;
  throw new InputError(`Cannot read ${path}: it has a header but no rows. Export it again`);
}

/**
 * The SQL clauses `FROM ... WHERE ...` for one column, in the file's order. The user's names never
 * enter a query. A row has:
 *
 * - `raw`, its text as it is in the file, and `cell`, which is trimmed, never NULL, and slower;
 * - `native`, if the file stores the column as numbers or times;
 * - `place`, where it lies in its table, and `origin`, where it lies in the whole one.
 */
export function rowsOf(table: Table, column: string, { whole = false } = {}): string {
  const [place] = placesOf(table, column);
  const [source, origin] = table.shard && !whole ? [table.shard, "origin"] : ["cells", "rowid"];
  return `FROM (SELECT *, ${trimmed("raw")} AS cell FROM (
      SELECT rowid AS place, ${origin} AS origin, is_data, ${table.texts.get(place)} AS raw,
        ${table.natives[place]?.sql ?? "NULL"} AS native FROM ${source}))
    WHERE is_data`;
}

/** Whether the file stores a column as numbers or as times, and not as text. */
export function nativeKind(file: Source, column: string): "number" | "time" | undefined {
  return file.natives[placesOf(file, column)[0]]?.kind;
}

type Cell = { column: string; row: number };

/** The error for one cell: its file, line, column and value, followed by `complaint`. */
export async function cellError(table: Table, cell: Cell, complaint: string): Promise<InputError> {
  const place = await describeCell(table, cell);
  return new InputError(`Cannot read ${table.path}: ${place} ${complaint}`);
}

/** A cell's line, column and value, for a message. */
export async function describeCell(table: Table, { column, row }: Cell): Promise<string> {
  const [[rowid, cell]] = await table.db.rows<[number, string]>(
    `SELECT origin::INT, cell ${rowsOf(table, column)} LIMIT 1 OFFSET ${row}`,
  );
  const where = `${await table.locate(rowid)}, column "${columnName(table, column)}"`;
  return `${where}: ${cell === "" ? "an empty cell" : quoteCell(cell)}`;
}

/**
 * A number for each row, in the file's order. `number` is SQL on the column's rows that is never
 * NULL. With `only`, a condition, the other rows get NaN at little cost.
 */
export async function eachRow(
  table: Table,
  { column, number, only }: { column: string; number: string; only?: string },
): Promise<Float64Array> {
  const from = `${rowsOf(table, column)} AND ${only ?? "true"}`;
  const numbers = new Float64Array(table.loaded).fill(NaN);
  await table.db.byPlace(numbers, { number, from, rows: only ? undefined : table.rowCount });
  return dataRows(table, numbers);
}

/** Of something for each row that was loaded, that for the rows of data. */
export function dataRows<T extends Float64Array | Int32Array>({ kept }: Table, all: T): T {
  return kept ? takeRows(all, kept) : all;
}
