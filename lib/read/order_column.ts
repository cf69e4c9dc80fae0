import { indices, InputError, takeRows } from "../base/mod.ts";
import { numberColumn } from "./number_column.ts";
import { meansMissing } from "./spellings.ts";
import { eachRow, rowsOf, type Table } from "./table.ts";
import { textColumn } from "./text_column.ts";
import { dateColumn } from "./time_column.ts";

/** Numbers that sort as a column does: as numbers, as dates or else as text. Missing comes last. */
export async function orderColumn(table: Table, column: string): Promise<Float64Array> {
  const missingLast = (order: Float64Array): Float64Array =>
    order.map((value) => Number.isNaN(value) ? Number.MAX_VALUE : value);
  for (const take of [numberColumn, dateColumn]) {
    try {
      const order = await take(table, column, { optional: true });
      return missingLast(await rankExactly(table, column, order));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  table.notes.push(`Ordered ties by ${column} as text: it is not all numbers or all dates.`);
  const { names, codes } = await textColumn({ ...table, notes: [] }, column);
  // Numbers go by value and before the words, so one word late in a log does not put 10 before 9.
  const numbers = names.map((name) => Number.isFinite(+name) ? +name : Infinity);
  const words = names.map((name) => Number.isFinite(+name) ? "" : name);
  const ranks = rank(names.length, {
    isMissing: (code) => meansMissing(names[code]),
    compare: (a, b) => numbers[a] - numbers[b] || +(words[a] > words[b]) - +(words[a] < words[b]),
  });
  return missingLast(takeRows(ranks, codes));
}

/** A double cannot tell neighbouring 64-bit ids or nanosecond times apart, so they are ranked. */
async function rankExactly(
  table: Table,
  column: string,
  order: Float64Array,
): Promise<Float64Array> {
  const belowMicros = `rtrim(regexp_extract(cell, '[.,]\\d{6}(\\d+)', 1), '0')`;
  const rounded = order.some((value) => Math.abs(value) > Number.MAX_SAFE_INTEGER) ||
    (await table.db.rows(`SELECT 1 ${rowsOf(table, column)} AND ${belowMicros} <> '' LIMIT 1`))
        .length > 0;
  if (!rounded) return order;
  const number = `dense_rank() OVER (ORDER BY try_cast(cell AS HUGEINT), ${belowMicros})`;
  const exact = await eachRow(table, { column, number });
  return rank(order.length, {
    isMissing: (row) => Number.isNaN(order[row]),
    compare: (a, b) => order[a] - order[b] || exact[a] - exact[b],
  });
}

/** The rank of each of `count` items, or NaN for a missing one. Equal items share a rank. */
function rank(
  count: number,
  by: { isMissing: (item: number) => boolean; compare: (a: number, b: number) => number },
): Float64Array {
  const ranks = new Float64Array(count).fill(NaN);
  const sorted = indices(count).filter((item) => !by.isMissing(item)).sort(by.compare);
  sorted.forEach((item, i) => {
    ranks[item] = i > 0 && by.compare(sorted[i - 1], item) === 0 ? ranks[sorted[i - 1]] : i;
  });
  return ranks;
}
