import { basename } from "node:path";
import type { TextColumn } from "../events/mod.ts";
import { columnName, counted, quoteCell } from "./source.ts";
import { cellOf, type Table } from "./table.ts";

/** The name that an empty cell gets in a column of text. */
const BLANK = "(blank)";

/** A column as text, with accents composed. Only the distinct texts become JavaScript strings. */
export async function textColumn(table: Table, column: string): Promise<TextColumn> {
  const { db, from, notes } = table;
  if (table.rowCount === 0) return { names: [], codes: new Int32Array() };
  const cell = cellOf(table, column);
  await db.rows(
    `CREATE OR REPLACE TYPE texts AS ENUM (SELECT DISTINCT ${cell} ${from} ORDER BY 1)`,
  );
  const codes = await db.array(`SELECT enum_code(${cell}::texts)::INT ${from}`, Int32Array);
  const spellings = await db.rows<[string]>("SELECT unnest(enum_range(NULL::texts))");

  const codeOf = new Map<string, number>();
  const merged = spellings.map(([spelling]) => {
    const name = spelling.normalize() || BLANK;
    if (!codeOf.has(name)) codeOf.set(name, codeOf.size);
    return codeOf.get(name)!;
  });
  for (let row = 0; row < codes.length; row++) codes[row] = merged[codes[row]];
  const names = [...codeOf.keys()];

  const where = `${columnName(table, column)} in ${basename(table.path)}`;
  if (spellings[0][0] === "") {
    const blanks = codes.reduce((count, code) => count + Number(code === 0), 0);
    notes.push(`Read ${counted(blanks, "empty cell")} of ${where} as "${BLANK}".`);
  }
  const twins = caseTwins(names);
  if (twins.length > 0) {
    const listed = twins.slice(0, 5).map((pair) => pair.map(quoteCell).join(" and ")).join(", ");
    const more = twins.length > 5 ? `, and ${twins.length - 5} more` : "";
    notes.push(`Kept apart names of ${where} that differ only by letter case: ${listed}${more}.`);
  }
  return { names, codes };
}

function caseTwins(names: string[]): [string, string][] {
  const first = new Map<string, string>();
  const twins: [string, string][] = [];
  for (const name of names) {
    const key = name.toLowerCase();
    if (first.has(key)) twins.push([first.get(key)!, name]);
    else first.set(key, name);
  }
  return twins;
}
