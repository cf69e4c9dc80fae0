import { basename } from "node:path";
import { counted, firstFew, InputError } from "../base/mod.ts";
import type { TextColumn } from "../events/mod.ts";
import { noteCounts } from "./notes.ts";
import { columnName, placesOf, quoteCell } from "./source.ts";
import { BLANK, isYesOrNo, looseKey, truthOf } from "./spellings.ts";
import { dataRows, rowsOf, type Table } from "./table.ts";

/** A name like this needs no tidying, and looks like no other of its kind. */
const PLAIN = /^[a-z0-9_-]+$/;

type TextOptions = { most?: number; tellBlanks?: boolean };

/** A column as text, trimmed, accents composed, with notes on empty cells and look-alikes. */
export async function textColumn(
  table: Table,
  column: string,
  options: TextOptions = {},
): Promise<TextColumn> {
  return withNotes(await readTexts(table, column, options), { ...options, table, column });
}

/**
 * A column of kinds, such as event types. Where it is all yes or no and spells one of the two in
 * several ways, they become `true` and `false`.
 */
export async function categoryColumn(
  table: Table,
  column: string,
  options: TextOptions = {},
): Promise<TextColumn> {
  const text = await readTexts(table, column, options);
  const truths = isYesOrNo(text.names) ? text.names.map(truthOf).filter((t) => t! >= 0) : [];
  // A later export keeps its spellings, and scoring matches them to those of the fit.
  if (table.format.hints || new Set(truths).size < 2 || truths.length === 2) {
    return withNotes(text, { ...options, table, column });
  }
  table.notes.push(`Read the spellings of yes and no in ${column} as "true" and "false".`);
  return mergeSpellings(text, (name) => ["false", "true"][truthOf(name)!] ?? name);
}

/** Only the distinct texts become JavaScript strings. */
async function readTexts(
  table: Table,
  column: string,
  { most = Infinity }: TextOptions,
): Promise<TextColumn> {
  const { db, loaded, rowCount } = table;
  const [whole, text] = [most < Infinity, "coalesce(raw, '') AS text"];
  // The few names of a column of kinds are found once, so that every shard makes the same of them.
  const [texts, create] = whole
    ? [`texts_${placesOf(table, column)[0]}`, "TABLE IF NOT EXISTS"]
    : ["texts", "OR REPLACE TABLE"];
  await db.rows(
    `CREATE ${create} ${texts} AS SELECT DISTINCT ${text} ${
      rowsOf(table, column, { whole })
    } ORDER BY 1`,
  );
  const [[distinct]] = await db.rows<[number]>(`SELECT count(*)::INT FROM ${texts}`);
  if (distinct > most) {
    throw new InputError(
      `Cannot read ${table.path}: column "${column}" has ${counted(distinct, "different name")} ` +
        `and the limit is ${most.toLocaleString("en-US")}. Name a column of kinds, not of ids`,
    );
  }
  const from = `FROM (SELECT place, ${text} ${rowsOf(table, column)}) JOIN ${texts} USING (text)`;
  const all = new Int32Array(loaded);
  await db.byPlace(all, { number: `${texts}.rowid`, from, rows: rowCount });
  const codes = dataRows(table, all);
  // One JSON string crosses over many times faster than a cell for each name.
  const [[json]] = await db.rows<[string]>(
    `SELECT coalesce(to_json(list(text ORDER BY rowid)), '[]') FROM ${texts}`,
  );
  const names: string[] = JSON.parse(json);
  const isTidy = names.every((name) => PLAIN.test(name) || name === tidy(name));
  return isTidy ? { names, codes } : mergeSpellings({ names, codes }, tidy);
}

function withNotes(
  text: TextColumn,
  { table, column, tellBlanks = true }: TextOptions & { table: Table; column: string },
): TextColumn {
  const { names, codes } = text;
  if (names.every((name) => PLAIN.test(name))) return text;
  const where = `${columnName(table, column)} in ${basename(table.path)}`;
  const blank = names.indexOf(BLANK);
  if (blank >= 0 && tellBlanks) {
    noteCounts(table.notes, {
      key: `blanks in ${column}`,
      counts: [codes.reduce((sum, code) => sum + Number(code === blank), 0)],
      words: ([count]) => `Read ${counted(count, "empty cell")} of ${where} as "${BLANK}".`,
    });
  }
  const alike = lookAlikes(names);
  if (alike.length > 0) {
    const listed = firstFew(alike.map((pair) => pair.map(quoteCell).join(" and ")));
    const words = () => `Kept apart names of ${where} that look alike: ${listed}.`;
    noteCounts(table.notes, { key: `look-alikes in ${column}`, words });
  }
  return text;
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
  const merged = names.map((name) => codeOf.getOrInsert(spell(name), codeOf.size));
  for (let row = 0; row < codes.length; row++) codes[row] = merged[codes[row]];
  return { names: [...codeOf.keys()], codes };
}

/** Pairs of names that differ only in spelling. */
function lookAlikes(names: string[]): string[][] {
  const firsts = new Map<string, string>();
  return names.flatMap((name) => {
    const first = firsts.getOrInsert(looseKey(name), name);
    return first === name ? [] : [[first, name]];
  });
}
