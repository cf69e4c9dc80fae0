import { lookUp } from "../base/mod.ts";
import { isMissing, readOneWay, tryWay } from "./readings.ts";
import { cellOf, rawCellOf, type Table } from "./table.ts";

const GROUP_SPACES = " \u00a0\u202f";

/** SQL for a number with the decimal mark `mark`, whose thousands may be grouped by `groupers`. */
function marked(cell: string, mark: string, groupers: string): string {
  const whole = `(\\d*|[1-9]\\d{0,2}([${groupers}]\\d{3})+)`;
  const pattern = `[+-]?${whole}([${mark}]\\d*)?([eE][+-]?\\d{1,2})?`;
  return `CASE WHEN regexp_full_match(${cell}, '${pattern}')
    THEN try_cast(translate(${cell}, '${mark}${groupers}', '.') AS DOUBLE) END`;
}

/** SQL for a finite number as programs write it. The cast alone would take `1_0` for 10. */
export function plainNumber(cell: string): string {
  const number = `try_cast(${cell} AS DOUBLE)`;
  return `CASE WHEN isfinite(${number}) AND NOT contains(${cell}, '_') THEN ${number} END`;
}

/** SQL for a cell with plain digits, and with `−2`, `(2)` and `2-` all spelled `-2`. */
function respelled(cell: string): string {
  const plain = `translate(${cell}, '０１２３４５６７８９．，＋－−', '0123456789.,+--')`;
  return `regexp_replace(${plain}, '^\\((\\d.*)\\)$|^(\\d.*)-$', '-\\1\\2')`;
}

function decimalWays(typed: string): { point: string; comma: string } {
  const cell = respelled(typed);
  return {
    point: `coalesce(${plainNumber(typed)}, ${plainNumber(cell)}, ${
      marked(cell, ".", `,${GROUP_SPACES}`)
    })`,
    comma: marked(cell, ",", `.${GROUP_SPACES}`),
  };
}

/** A column as numbers. Its decimal mark is decided from all of it. Missing values are NaN. */
export async function numberColumn(
  table: Table,
  column: string,
  { optional = true } = {},
): Promise<Float64Array> {
  const { decimal, hints } = table.format;
  const mayGroupByPoints = table.groupsByPoints === "often" ||
    (table.groupsByPoints === "seldom" && hints?.decimal === "comma");
  // Most columns are as programs write them, which takes one pass.
  if (decimal === undefined && !mayGroupByPoints) {
    const raw = rawCellOf(table, column);
    const data = await tryWay(table, plainNumber(raw), optional ? isMissing(raw) : "false");
    if (!data.includes(Infinity)) {
      if (data.some((number) => Math.abs(number % 1) > 0)) table.settled.decimal ??= "point";
      return data;
    }
  }
  const ways = decimalWays(cellOf(table, column));
  return readOneWay(table, column, {
    option: "decimal",
    ways: (decimal === undefined ? Object.keys(ways) : [decimal])
      .map((name) => ({ name, sql: lookUp(ways, name, "decimal mark") })),
    optional,
    unreadable: "is not a finite number written like the rest of the column. Write a number, " +
      `with no unit or currency sign${optional ? ", or leave it empty if it is missing" : ""}`,
    ambiguous: "may have a decimal mark or a thousands mark. Give --decimal point or comma",
  });
}

/** Whether a column is one of numbers, stray cells aside: most of its first values are numbers. */
export async function holdsNumbers(table: Table, column: string): Promise<boolean> {
  const cell = cellOf(table, column);
  const { point, comma } = decimalWays(cell);
  // The patterns are slow, and a cell that starts like an ISO date fits none of them.
  const number = `CASE WHEN ${cell} NOT LIKE '____-__-__%' THEN coalesce(${point}, ${comma}) END`;
  const [[mostly]] = await table.db.rows<[boolean]>(
    `SELECT 2 * count(${number}) > count(*)
     FROM (SELECT ${cell} ${table.from} AND NOT ${isMissing(cell)} LIMIT 10000)`,
  );
  return mostly;
}
