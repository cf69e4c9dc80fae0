import { InputError, optionName } from "../base/mod.ts";
import { meansMissing, MISSING } from "./spellings.ts";
import { cellError, eachRow, nativeKind, rowsOf, type Table } from "./table.ts";

/** One way to read a column. */
export interface Way {
  /** SQL for a cell's number, or NULL where the cell cannot be read this way. */
  sql: string;
  /** The value of the option that asks for this way, if there is one. */
  name?: string;
}

/** The ways in which a column might be read, and what to say if that does not come out as one. */
export interface Ways {
  /** The option that chooses among the ways. */
  option: "timeFormat" | "decimal";
  /** The ways to try. */
  ways: Way[];
  /** SQL for whether a cell is missing, and may be. It then becomes NaN. */
  missing: string;
  /** The names of the ways to take, best first, if several fit. */
  hints: (string | undefined)[];
  /** What to say of a cell that cannot be read. */
  unreadable: (text: string) => string;
  /** What to say of a cell that two ways read differently. */
  ambiguous: string;
}

/** SQL for whether a cell is one of the usual marks for a missing value. */
export function isMissing(cell: string): string {
  return `regexp_full_match(lower(${cell}), '${MISSING}')`;
}

/** Whether `holds`, which is SQL on `cell`, is true of most of a column's first values. */
export async function mostly(table: Table, column: string, holds: string): Promise<boolean> {
  const rows = rowsOf(table, column, { whole: true });
  const [[most]] = await table.db.rows<[boolean]>(
    `SELECT 2 * count(*) FILTER (${holds}) > count(*)
     FROM (SELECT cell ${rows} AND NOT ${isMissing("cell")} LIMIT 10000)`,
  );
  return most;
}

/**
 * Most columns are typed, or `plain` as programs write them, and take one pass over the untrimmed
 * cells. This gives nothing for any other.
 */
export async function readQuickly(
  table: Table,
  column: string,
  { kind, plain, optional }: {
    kind: "number" | "time";
    plain?: (cell: string) => string;
    optional: boolean;
  },
): Promise<Float64Array | undefined> {
  const [way, missing, filled] = nativeKind(table, column) === kind
    ? ["CASE WHEN isfinite(native) THEN native END", "false", "native IS NOT NULL"]
    : [plain?.("raw"), isMissing("raw"), "raw <> ''"];
  if (!way) return undefined;
  const number = orElse(way, optional ? missing : "false");
  // In a table of readings, most cells may be empty.
  const data = await eachRow(table, { column, number, only: optional ? filled : undefined });
  return data.includes(Infinity) ? undefined : data;
}

/** SQL for a cell in one way. One that fails becomes Infinity, which no cell may hold. */
function orElse(way: string, missing: string): string {
  return `coalesce(${way}, CASE WHEN ${missing} THEN 'NaN' ELSE 'Infinity' END::DOUBLE)::DOUBLE`;
}

/** Reads a whole column in the one way that fits all of it. It never guesses between two. */
export async function readOneWay(
  table: Table,
  column: string,
  { option, ways, missing, hints, unreadable, ambiguous }: Ways,
): Promise<Float64Array> {
  const fitting: { name?: string; data: Float64Array }[] = [];
  let closest = { failures: Infinity, row: 0 };
  for (const { name, sql } of ways) {
    const data = await eachRow(table, { column, number: orElse(sql, missing) });
    let failures = 0;
    for (let row = 0; row < data.length; row++) if (data[row] === Infinity) failures++;
    if (failures === 0) fitting.push({ name, data });
    else if (failures < closest.failures) closest = { failures, row: data.indexOf(Infinity) };
  }
  if (fitting.length === 0) {
    const { row } = closest;
    const [[text]] = await table.db.rows<[string]>(
      `SELECT cell ${rowsOf(table, column)} LIMIT 1 OFFSET ${row}`,
    );
    const needed = "needs a value here. Fill it, or remove the line if it is a total or a remark";
    throw await cellError(table, { column, row }, meansMissing(text) ? needed : unreadable(text));
  }
  const hint = [table.ways.get(`${option} ${column}`), ...hints].find((hint) =>
    hint && fitting.some(({ name }) => name === hint)
  );
  const hinted = fitting.filter(({ name }) => hint !== undefined && name === hint);
  const [{ name, data }, ...others] = hinted.length > 0 ? hinted : fitting;
  for (const { data: other } of others) {
    const row = data.findIndex((value, at) => !Object.is(value, other[at]));
    if (row >= 0) throw await cellError(table, { column, row }, ambiguous);
  }
  if (name && others.every((other) => other.name === name)) settle(table, { column, option, name });
  return data;
}

/** Records the way in which a column was read. Refuses one that another shard read otherwise. */
export function settle(
  table: Table,
  { column, option, name }: Pick<Ways, "option"> & { column: string; name: string },
): void {
  table.settled[option] ??= name;
  const earlier = table.ways.getOrInsert(`${option} ${column}`, name);
  if (earlier === name) return;
  throw new InputError(
    `Cannot read ${table.path}: some rows of column "${column}" read as ${earlier}, and others ` +
      `as ${name}. Give ${optionName(option)}, or write them all alike`,
  );
}
