import { basename } from "node:path";
import { counted, InputError } from "../base/mod.ts";
import type { TextColumn } from "../events/mod.ts";
import { columnName, quoteCell } from "./source.ts";
import { eachRow, rawCellOf, type Table } from "./table.ts";

/** The name that an empty cell gets in a column of text. */
export const BLANK = "(blank)";
/** A name like this needs no tidying, and looks like no other of its kind. */
const PLAIN = /^[a-z0-9_-]+$/;

/** A column as text, trimmed, accents composed. Only the distinct texts become JavaScript strings. */
export async function textColumn(
  table: Table,
  column: string,
  { most = Infinity, tellBlanks = true } = {},
): Promise<TextColumn> {
  const { db, from, notes } = table;
  const cell = rawCellOf(table, column);
  await db.rows(
    `CREATE OR REPLACE TABLE texts AS SELECT DISTINCT ${cell} AS text ${from} ORDER BY 1`,
  );
  const [[distinct]] = await db.rows<[number]>("SELECT count(*)::INT FROM texts");
  if (distinct > most) {
    throw new InputError(
      `Cannot read ${table.path}: column "${column}" has ${counted(distinct, "different name")} ` +
        `and the limit is ${most.toLocaleString("en-US")}. Name a column of kinds, not of ids`,
    );
  }
  const codes = await lookUpCodes(table, cell);
  // One JSON string crosses over many times faster than a cell for each name.
  const [[json]] = await db.rows<[string]>(
    "SELECT coalesce(to_json(list(text ORDER BY rowid)), '[]') FROM texts",
  );
  let names: string[] = JSON.parse(json);
  if (names.every((name) => PLAIN.test(name))) return { names, codes };
  if (names.some((name) => name !== tidy(name))) {
    ({ names } = mergeSpellings({ names, codes }, tidy));
  }

  const where = `${columnName(table, column)} in ${basename(table.path)}`;
  const blank = names.indexOf(BLANK);
  if (blank >= 0 && tellBlanks) {
    const count = codes.reduce((sum, code) => sum + Number(code === blank), 0);
    notes.push(`Read ${counted(count, "empty cell")} of ${where} as "${BLANK}".`);
  }
  const twins = lookAlikes(names);
  if (twins.length > 0) {
    const listed = twins.slice(0, 5).map((pair) => pair.map(quoteCell).join(" and ")).join(", ");
    const more = twins.length > 5 ? `, and ${twins.length - 5} more` : "";
    notes.push(`Kept apart names of ${where} that look alike: ${listed}${more}.`);
  }
  return { names, codes };
}

/** Each row's place in the table `texts`. */
async function lookUpCodes(table: Table, cell: string): Promise<Int32Array> {
  const source = `FROM (SELECT place, ${cell} AS text ${table.from}) JOIN texts USING (text)`;
  return new Int32Array(await eachRow(table, "texts.rowid", { source }));
}

function tidy(name: string): string {
  return name.replaceAll("\0", "").trim().normalize() || BLANK;
}

/** The names respelled, each once. The codes are changed in place to match. */
export function mergeSpellings(
  { names, codes }: TextColumn,
  spell: (name: string) => string,
): TextColumn {
  const codeOf = new Map<string, number>();
  const merged = names.map(spell).map((name) => {
    if (!codeOf.has(name)) codeOf.set(name, codeOf.size);
    return codeOf.get(name)!;
  });
  for (let row = 0; row < codes.length; row++) codes[row] = merged[codes[row]];
  return { names: [...codeOf.keys()], codes };
}

/** Pairs of names that differ only by letter case, the width of letters, or a closing `.` or `.0`. */
function lookAlikes(names: string[]): [string, string][] {
  const first = new Map<string, string>();
  const twins: [string, string][] = [];
  for (const name of names) {
    const key = name.normalize("NFKC").toLowerCase().replace(/\.0?$/, "");
    if (first.has(key)) twins.push([first.get(key)!, name]);
    else first.set(key, name);
  }
  return twins;
}
