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
export async function openJsonLines({ path, query, lines }: CsvFile): Promise<Source> {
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
  const keys = leaves(JSON.parse(structure ?? "null")).filter(({ length }) => length > 0);
  const pointers = keys.map((steps) =>
    literal(steps.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join(""))
  );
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

/** The keys that lead to each value that is not itself an object. */
function leaves(value: unknown): string[][] {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return [[]];
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner).map((on) => [key, ...on]));
}
