import { InputError } from "../base/mod.ts";
import type { CsvFile } from "./csv_file.ts";
import { literal } from "./database.ts";
import { quoteCell, type Source } from "./source.ts";
import { typedSource } from "./typed_source.ts";

const BLANK = "regexp_full_match(line, '\\s*')";

/** Whether a file's name or first line says that it is JSON. */
export async function isJson({ path, query, lines }: CsvFile): Promise<boolean> {
  if (/\.(jsonl?|ndjson)(\.gz)?$/i.test(path)) return true;
  const [first] = await query<[string]>(`FROM ${lines} WHERE line <> '' LIMIT 1`);
  return /^\s*\{\s*"/.test(first?.[0] ?? "");
}

/** Opens a file with one JSON object a line. A nested key is a column such as `user.id`. */
export async function openJsonLines(file: CsvFile): Promise<Source> {
  const { path, query, lines } = file;
  // Every line is looked at, since a key may first appear on the last.
  const isObject = "(json_valid(line) AND regexp_matches(line, '^\\s*[{]'))";
  const [[structure, broken]] = await query<[string | null, boolean | null]>(
    `SELECT json_group_structure(CASE WHEN whole THEN line::JSON END),
       bool_or(CASE WHEN NOT whole THEN NOT ${BLANK} END)
     FROM (SELECT line, ${isObject} AS whole FROM ${lines})`,
  );
  if (broken) {
    const [[number, line]] = await query<[number, string]>(
      `SELECT n::INT, line FROM (SELECT line, row_number() OVER () AS n FROM ${lines})
       WHERE NOT ${isObject} AND NOT ${BLANK} LIMIT 1`,
    );
    throw new InputError(
      `Cannot read ${path}: line ${number}: ${quoteCell(line)} is not one whole JSON object. ` +
        "Write JSON Lines: one object a line, with no list around them",
    );
  }
  const keys = (await keysUnder(file, leaves(JSON.parse(structure ?? "null"))))
    .filter(({ length }) => length > 0);
  const pointers = keys.map(pointerTo);
  return typedSource({
    path,
    header: keys.map((steps) => steps.join(".")),
    noun: "line",
    query,
    select: (places) =>
      `SELECT CASE WHEN contains(line, '{')
         THEN json_extract_string(line, [${places.map((place) => pointers[place])}]) END AS record
       FROM ${lines}`,
  });
}

/** The keys that lead to a value, and whether the lines disagree on its kind. */
type Leaf = { steps: string[]; mixed: boolean };

/** Each value of a structure that is not itself an object. */
function leaves(value: unknown, steps: string[] = []): Leaf[] {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    return [{ steps, mixed: value === "JSON" && steps.length > 0 }];
  }
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner, [...steps, key]));
}

/** The leaves' keys, and those inside the mixed ones: one `[]` for "no properties" hides them all. */
async function keysUnder(file: CsvFile, found: Leaf[]): Promise<string[][]> {
  const keys = found.map(({ steps }) => steps);
  const mixed = found.filter(({ mixed }) => mixed).map(({ steps }) => steps);
  if (mixed.length === 0) return keys;
  const structures = await file.query<[number, string]>(
    `SELECT place::INT, json_group_structure(part)
     FROM (SELECT unnest(json_extract(line, [${mixed.map(pointerTo)}])) AS part,
             unnest(range(${mixed.length})) AS place FROM ${file.lines} WHERE contains(line, '{'))
     WHERE json_type(part) = 'OBJECT' AND part::VARCHAR <> '{}' GROUP BY place ORDER BY place`,
  );
  const inner = structures.flatMap(([place, text]) => leaves(JSON.parse(text), mixed[place]));
  return [...keys, ...await keysUnder(file, inner)];
}

/** The keys as a JSON pointer, in SQL. */
function pointerTo(steps: string[]): string {
  return literal(
    steps.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join(""),
  );
}
