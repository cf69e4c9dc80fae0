import { InputError } from "../base/mod.ts";
import { type AttributeColumn, sortNames } from "../events/mod.ts";
import type { EntityTable } from "./entity_rows.ts";
import { holdsNumbers, numberColumn } from "./number_column.ts";
import { mostly } from "./column_ways.ts";
import { columnName } from "./source.ts";
import { BLANK, isYesOrNo, meansMissing, truthOf } from "./spellings.ts";
import { cellError } from "./table.ts";
import { categoryColumn } from "./text_column.ts";
import { dateColumn, holdsDates } from "./time_column.ts";

/** A column of attributes as numbers, dates or categories. Most of its cells decide which. */
export async function attributeColumn(table: EntityTable, name: string): Promise<AttributeColumn> {
  const asked = table.format.categories?.map((given) => columnName(table, given)).includes(name);
  const measured = asked ? undefined : await measuredColumn(table, name).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${error.message}. If it is a category, give --categories ${name}`);
  });
  if (measured) return { name, categories: [], ...measured };
  const { names, codes } = sortNames(await categoryColumn(table, name));
  // "NA" may be a region and "none" a plan, so they are missing only beside a yes and a no.
  const marks = !table.format.hints && isYesOrNo(names) && names.some(truthOf);
  const places = names.map((text, place) =>
    text === BLANK || (marks && meansMissing(text)) ? NaN : place
  );
  const data = Float64Array.from(codes, (code) => places[code]);
  return { name, kind: "category", categories: names, data };
}

async function measuredColumn(
  table: EntityTable,
  column: string,
): Promise<Pick<AttributeColumn, "kind" | "data"> | undefined> {
  // --time-format is first of all about the log, and this column may be written another way.
  const { timeFormat, ...format } = table.format;
  const hints = { ...format.hints, timeFormat: timeFormat ?? format.hints?.timeFormat };
  const hinted = { ...table, format: { ...format, hints } };
  const percentage = `regexp_full_match(cell, '[-+]?[\\d.,]+\\pZ?%')`;
  if (await holdsNumbers(table, column) || await mostly(table, column, percentage)) {
    return { kind: "number", data: await numberColumn(table, column) };
  }
  if (!await holdsDates(hinted, column)) return undefined;
  if (table.log.clock === "calendar") {
    return { kind: "date", data: await dateColumn(hinted, column, { optional: true }) };
  }
  const complaint =
    "is in a column of dates, and the log's times are plain numbers. Write it as one";
  throw await cellError(table, { column, row: 0 }, complaint);
}
