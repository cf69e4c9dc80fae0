import { lookUp } from "../base/mod.ts";
import { isMissing, mostly, readOneWay, readQuickly, settle } from "./column_ways.ts";
import { isYesOrNo, truthOf } from "./spellings.ts";
import { cellError, eachRow, nativeKind, rowsOf, type Table } from "./table.ts";
import { textColumn } from "./text_column.ts";

const GROUP_SPACES = " \u00a0\u202f";
/** `$`, `€` or `R$`. */
const CURRENCY = "[A-Z]{0,3}\\p{Sc}";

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

/** SQL for a cell with plain digits and no currency sign, and with `−2`, `(2)` and `2-` all spelled `-2`. */
function respelled(cell: string): string {
  const plain = `translate(${cell}, '０１２３４５６７８９．，＋－−', '0123456789.,+--')`;
  const sign = `^([-+(]?)${CURRENCY}\\pZ?|\\pZ?${CURRENCY}([-)]?)$`;
  const bare = `regexp_replace(${plain}, '${sign}', '\\1\\2')`;
  return `regexp_replace(${bare}, '^\\((\\d.*)\\)$|^(\\d.*)-$', '-\\1\\2')`;
}

function decimalWays(typed: string): { point: string; comma: string } {
  const cell = respelled(typed);
  const grouped = marked(cell, ".", `,${GROUP_SPACES}`);
  return {
    point: `coalesce(${plainNumber(typed)}, ${plainNumber(cell)}, ${grouped})`,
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
  const plain = decimal === undefined && !mayGroupByPoints ? plainNumber : undefined;
  const data = await readQuickly(table, column, { kind: "number", plain, optional });
  if (data) {
    if (plain && hasFraction(data)) {
      settle(table, { column, option: "decimal", name: "point" });
    }
    return data;
  }
  const truths = await truthColumn(table, column);
  if (truths && (optional || !truths.includes(NaN))) return truths;
  await requireOneCurrency(table, column);
  const ways = decimalWays("cell");
  return readOneWay(table, column, {
    option: "decimal",
    ways: (decimal === undefined ? Object.keys(ways) : [decimal])
      .map((name) => ({ name, sql: lookUp(ways, name, "decimal mark") })),
    missing: optional ? isMissing("cell") : "false",
    hints: [hints?.decimal],
    unreadable: () =>
      "is not a finite number written like the rest of the column. Write a number, " +
      `with no unit${optional ? ", or leave it empty if it is missing" : ""}`,
    ambiguous: "may have a decimal mark or a thousands mark. Give --decimal point or comma",
  });
}

function hasFraction(numbers: Float64Array): boolean {
  for (let row = 0; row < numbers.length; row++) {
    if (numbers[row] > Math.floor(numbers[row])) return true;
  }
  return false;
}

/** A column that is all yes or no as 1 and 0, with NaN for a missing value. */
export async function truthColumn(table: Table, column: string): Promise<Float64Array | undefined> {
  const first = await table.db.rows<[string]>(`SELECT cell ${rowsOf(table, column)} LIMIT 100`);
  if (first.some(([text]) => truthOf(text) === undefined)) return undefined;
  const { names, codes } = await textColumn({ ...table, notes: [] }, column);
  const truths = names.map(truthOf);
  return isYesOrNo(names) ? Float64Array.from(codes, (code) => truths[code]!) : undefined;
}

async function requireOneCurrency(table: Table, column: string): Promise<void> {
  const sign = `regexp_extract(cell, '${CURRENCY}')`;
  const [first] = await table.db.rows<[string]>(
    `SELECT ${sign} ${rowsOf(table, column, { whole: true })} AND ${sign} <> '' LIMIT 1`,
  );
  if (!first) return;
  const row = (await eachRow(table, { column, number: `${sign} NOT IN ('', '${first[0]}')` }))
    .indexOf(1);
  if (row < 0) return;
  const complaint = `is not in ${first[0]}, as earlier rows are. Convert them to one currency`;
  throw await cellError(table, { column, row }, complaint);
}

/** Whether a column is one of numbers, a few cells aside: most of its first values are numbers. */
export async function holdsNumbers(table: Table, column: string): Promise<boolean> {
  const native = nativeKind(table, column);
  if (native) return native === "number";
  // The commonest two cases are told without the many patterns of the full test.
  if (await mostly(table, column, `${plainNumber("cell")} IS NOT NULL`)) return true;
  if (await mostly(table, column, "cell LIKE '____-__-__%'")) return false;
  const { point, comma } = decimalWays("cell");
  return await mostly(table, column, `coalesce(${point}, ${comma}) IS NOT NULL`);
}
