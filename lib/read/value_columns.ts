// The numbers that each event carries: columns of the file, and values worked out from them.
import { counted, firstFew, InputError } from "../base/mod.ts";
import { evaluator, type Expression, operandsOf, parseNamedValue } from "../events/mod.ts";
import { noteCounts } from "./notes.ts";
import { holdsNumbers, numberColumn, truthColumn } from "./number_column.ts";
import { byName, columnName, nameKey, placesOf, type Source } from "./source.ts";
import type { Table } from "./table.ts";

/** One item of `--values`. */
export interface Value {
  name: string;
  /** How to ask for it again, in a later export. */
  text: string;
  /** The columns that it reads, as the file spells them. */
  columns: string[];
  /** Absent for a plain column. */
  expression?: Expression;
}

/** The values that these texts ask for, each once and by name. A column's name may hold a `=`. */
export function chooseValues(file: Source, texts: string[]): Value[] {
  const values = texts.map((text): Value => {
    if (!text.includes("=") || placesOf(file, text).length > 0) {
      const name = columnName(file, text);
      return { name, text: name, columns: [name] };
    }
    const named = parseNamedValue(text);
    return {
      ...named,
      text,
      columns: operandsOf(named.expression).map((c) => columnName(file, c)),
    };
  });
  const distinct = [...new Map(values.map((value) => [value.text, value])).values()];
  for (const { name, text } of distinct.filter(({ expression }) => expression)) {
    const other = distinct.find((v) => v.text !== text && nameKey(v.name) === nameKey(name));
    if (!other) continue;
    throw new InputError(
      `Cannot use --values: ${text} and ${other.text} have the same name. Rename one of them`,
    );
  }
  return distinct.sort((a, b) => byName(a.name, b.name));
}

/** Each value's number for each row. A note counts the missing ones. */
export async function valueColumns(
  table: Table,
  values: Value[],
): Promise<{ name: string; data: Float64Array }[]> {
  const cells = new Map<string, Float64Array>();
  for (const name of new Set(values.flatMap(({ columns }) => columns))) {
    cells.set(name, await numberColumn(table, name));
  }
  const cellsOf = (column: string): Float64Array => cells.get(columnName(table, column))!;
  const read = values.map(({ name, columns, expression }) => {
    const at = expression && evaluator(expression, cellsOf);
    const data = at ? cellsOf(columns[0]).map((_, row) => at(row)) : cellsOf(name);
    return { name, data };
  });
  const counts = read.map(({ data }) => {
    let missing = 0;
    for (let row = 0; row < data.length; row++) missing += +Number.isNaN(data[row]);
    return missing;
  });
  const words = (totals: number[]): string => {
    const gaps = values.flatMap(({ name }, i) =>
      totals[i] ? `${name} in ${counted(totals[i], "row")}` : []
    );
    return `Read as missing: ${firstFew(gaps)}.`;
  };
  if (counts.some(Boolean)) noteCounts(table.notes, { key: "missing values", counts, words });
  return read;
}

/** Those of some plain columns that hold numbers. A note lists the others. */
export async function keepNumeric(table: Table, values: Value[]): Promise<Value[]> {
  const numeric: Value[] = [];
  for (const value of values) {
    const { name } = value;
    if (await holdsNumbers(table, name) || await truthColumn(table, name)) numeric.push(value);
  }
  const others = values.filter((value) => !numeric.includes(value)).map(({ name }) => name);
  if (others.length > 0) {
    table.notes.push(`Left out of the values, as they hold no numbers: ${others.join(", ")}.`);
  }
  return numeric;
}
