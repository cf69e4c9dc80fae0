import { basename } from "node:path";
import { counted, InputError, listChoices } from "../base/mod.ts";
import type { FormatHints } from "../events/mod.ts";

/** How to open a file. */
export interface OpenOptions {
  /** Names that the header probably holds. They tell it from a title or export details. */
  expected?: string[];
  /** Any label that `TextDecoder` knows, such as `windows-1252`. Default: `utf-8`. */
  encoding?: string;
  /** The sheet of a workbook. Default: the first. */
  sheet?: string;
  /** How an earlier export was written, for a file that is too small to show it. */
  hints?: FormatHints;
}

/** The same for a file of text, with its name and its first lines. */
export type TextOptions = OpenOptions & { path: string; head: string };

/** One file of a table, as its format supplies it. */
export interface Part extends Pick<Source, "path" | "header" | "rows"> {
  groupsByPoints?: Source["groupsByPoints"];
  notes?: string[];
  /** Each column's SQL type, if they are not all text. */
  types?: string[];
  /** Whether a column that the file lacks is empty, as an absent key of JSON is. */
  sparse?: boolean;
  /** Further columns, each with one value for the whole file. */
  keys?: Map<string, string>;
  /** Runs a statement that scans the file. */
  query<Row extends unknown[]>(sql: string): Promise<Row[]>;
  /** A query for the rows of data, in order, in which the column at place 3 is `c3`. */
  select(places: number[]): string | Promise<string>;
  /** Where the user finds one of those rows, such as "line 12". */
  locate(row: number): string | Promise<string>;
}

/** A table in one or more files, from which typed columns can be taken. */
export interface Source {
  /** The file as messages name it. */
  path: string;
  /** The columns' names, in the file's order. Names may be empty or repeated. */
  header: string[];
  /** How many rows it has. */
  rows: number;
  /** The first few rows of the first `width` columns, for messages. */
  sample(width: number): Promise<string[][]>;
  /** Whether 1.234 may mean 1234: never where numbers have a type, often beside semicolons. */
  groupsByPoints: "never" | "seldom" | "often";
  /** For each place, the column as numbers, where the format stores numbers or times as such. */
  natives: (Native | undefined)[];
  /** Sentences on what was passed over. */
  notes: string[];
  /** Creates the table `cells`. Gives its rows, and SQL for each of these columns as text or NULL. */
  load(places: number[]): Promise<{ rows: number; texts: Map<number, string> }>;
  /** Where the user finds a row of `cells`, such as "line 12". */
  locate(rowid: number): Promise<string>;
}

/** A typed column. `sql` is a DOUBLE: the number, or milliseconds since 1970; NULL where missing. */
export type Native = { kind: "number" | "time"; sql: string };

/** The most columns that any source may have. */
const MAX_COLUMNS = 5000;

/** Refuses a source with no columns, or with more than the limit. */
export function requireFewColumns(path: string, count: number): void {
  if (count === 0) throw new InputError(`Cannot read ${path}: it is empty. Export it again`);
  if (count <= MAX_COLUMNS) return;
  throw new InputError(
    `Cannot read ${path}: it has ${count} columns and the limit is ${MAX_COLUMNS}. ` +
      "Export only the columns that you need",
  );
}

/** What is left of a column's name without case, spaces and dashes: `User ID` is `user_id`. */
export function nameKey(name: string): string {
  return name.normalize("NFC").toLowerCase().replace(/[\s_-]+/g, "");
}

const NTH = /^(.+)#([1-9]\d*)$/;

/** The one order of columns, whatever the file's or the options': by name, with x2 before x10. */
export function byName(a: string, b: string): number {
  return nameKey(a).localeCompare(nameKey(b), "en", { numeric: true }) || (a < b ? -1 : +(a > b));
}

/**
 * The places of the columns that answer to `name`. An exact spelling wins over a loose one. Of
 * several columns with one name, `name#2` is the second.
 */
export function placesOf({ header }: Pick<Source, "header">, name: string): number[] {
  const where = (fits: (other: string) => boolean): number[] =>
    header.flatMap((other, place) => other !== "" && fits(other) ? [place] : []);
  const exact = where((other) => other === name);
  if (exact.length > 0) return exact;
  const [, shared, nth] = NTH.exec(name) ?? [];
  const repeats = shared ? placesOf({ header }, shared) : [];
  if (repeats.length > 1) return repeats.slice(Number(nth) - 1, Number(nth));
  return where((other) => nameKey(other) === nameKey(name));
}

/** The file's own spelling of `name`, or an {@linkcode InputError} that lists the near ones. */
export function columnName(source: Source, name: string): string {
  const [place] = placesOf(source, name);
  if (place !== undefined) {
    const own = source.header[place];
    const all = placesOf(source, own);
    const chosen = NTH.test(name) && all.length > placesOf(source, name).length;
    return chosen ? `${own}#${all.indexOf(place) + 1}` : own;
  }
  const choices = listChoices(name, source.header.filter(Boolean));
  throw new InputError(
    `Cannot read ${source.path}: no column "${name}". Its columns are ${choices}`,
  );
}

/** A cell in quotes for a message: cut short, and with control characters spelled out. */
export function quoteCell(cell: string): string {
  return JSON.stringify(cell.length > 60 ? `${cell.slice(0, 60)}...` : cell);
}

/** Notes that some rows of a file were left out, if any were. */
export function noteLeftOut({ path, notes }: Source, rows: number, reason: string): void {
  if (rows > 0) notes.push(`Left out ${counted(rows, "row")} of ${basename(path)} ${reason}.`);
}
