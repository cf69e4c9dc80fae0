import { basename } from "node:path";
import type { TextColumn } from "../events/mod.ts";
import { columnName, quoteCell } from "./source.ts";
import type { Table } from "./table.ts";
import { textColumn } from "./text_column.ts";

/** Spellings under which an export puts many entities together, each with the reason. */
const DOUBTS: [RegExp, string][] = [
  [
    /^\d[.,]\d+e\+\d\d$/i,
    "A spreadsheet or a float rounds long ids to this, and so merges them: export them as text",
  ],
  [
    /^(null|none|nan|undefined|\\N|#?n\/a|\(not set\))$/i,
    "If it stands for no id, its events belong to many: empty those cells",
  ],
];

/** A log's ids. Every text is an id, and a note names any that probably is not one entity's. */
export async function idsOf(table: Table, column: string): Promise<TextColumn> {
  const ids = await textColumn(table, column);
  for (const [spelling, reason] of DOUBTS) {
    const odd = ids.names.find((name) => spelling.test(name));
    if (odd === undefined) continue;
    const where = `${columnName(table, column)} in ${basename(table.path)}`;
    table.notes.push(`Read ${quoteCell(odd)} of ${where} as one id. ${reason}.`);
  }
  return ids;
}
