import { cellError, cellOf, eachRow, type Table } from "./table.ts";

/** One way to read a column. */
export interface Way {
  /** SQL for a cell's number, or NULL where the cell cannot be read this way. */
  sql: string;
  /** The value of the option that asks for this way, if there is one. */
  name?: string;
}

/** The ways in which a column might be read, and what to say if that does not come out as one. */
export interface Readings {
  /** The option that chooses among the ways. */
  option: "timeFormat" | "decimal";
  /** The ways to try. */
  ways: Way[];
  /** Whether a cell may be missing. It then becomes NaN. */
  optional: boolean;
  /** What to say of a cell that cannot be read. */
  unreadable: string;
  /** What to say of a cell that two ways read differently. */
  ambiguous: string;
}

/** SQL for whether a cell is one of the usual marks for a missing value. */
export function isMissing(cell: string): string {
  // DuckDB would make a join of IN, and the first rows of a join are not the file's first.
  return `list_contains(['', 'na', 'n/a', '#n/a', 'nan', 'null', 'none', '\\n', '?', '-'], lower(${cell}))`;
}

/** Reads a column in one way. A cell that fails becomes Infinity, which no cell may hold. */
export function tryWay(table: Table, way: string, missing: string): Promise<Float64Array> {
  const otherwise = `CASE WHEN ${missing} THEN 'NaN' ELSE 'Infinity' END::DOUBLE`;
  return eachRow(table, `coalesce(${way}, ${otherwise})::DOUBLE`);
}

/** Reads a whole column in the one way that fits all of it. It never guesses between two. */
export async function readOneWay(
  table: Table,
  column: string,
  { option, ways, optional, unreadable, ambiguous }: Readings,
): Promise<Float64Array> {
  const missing = optional ? isMissing(cellOf(table, column)) : "false";
  const fitting: { name?: string; data: Float64Array }[] = [];
  let closest = { failures: Infinity, row: 0 };
  for (const { name, sql } of ways) {
    const data = await tryWay(table, sql, missing);
    let failures = 0;
    for (let row = 0; row < data.length; row++) if (data[row] === Infinity) failures++;
    if (failures === 0) fitting.push({ name, data });
    else if (failures < closest.failures) closest = { failures, row: data.indexOf(Infinity) };
  }
  if (fitting.length === 0) {
    const [[empty]] = await table.db.rows<[boolean]>(
      `SELECT ${cellOf(table, column)} = '' ${table.from} LIMIT 1 OFFSET ${closest.row}`,
    );
    const needed = "needs a value here. Fill it, or remove the line if it is a total or a remark";
    throw await cellError(table, { column, row: closest.row }, empty ? needed : unreadable);
  }
  const hint = table.format.hints?.[option];
  const hinted = fitting.filter(({ name }) => hint !== undefined && name === hint);
  const [{ name, data }, ...others] = hinted.length > 0 ? hinted : fitting;
  for (const { data: other } of others) {
    const row = data.findIndex((value, at) => !Object.is(value, other[at]));
    if (row >= 0) throw await cellError(table, { column, row }, ambiguous);
  }
  if (name && others.every((other) => other.name === name)) table.settled[option] ??= name;
  return data;
}
