import { InputError } from "../base/mod.ts";
import { csvScan, type Database, fileQuery, literal, TOO_LONG } from "./database.ts";
import { byName, type Part, quoteCell, type TextOptions } from "./source.ts";

const MAX_DEPTH = 100;
/** A pattern for JSON within that depth. Finding a deeper line's keys would overflow the stack. */
const SHALLOW = String.raw`(?:[^]["{}]|"(?:[^"\\]|\\.)*"|[[{]`.repeat(MAX_DEPTH + 1) +
  "\\b\\B" + "[]}])*".repeat(MAX_DEPTH + 1);
const BROKEN_ARRAY = "it is not a whole JSON array of items under 16 MB each. Export it again";
const CHARACTERS_A_CELL = 20;
const ESCAPES = /\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)/gi;

/** Opens JSON Lines or an array of objects. A nested key is a column such as `user.id`. */
export async function openJson(
  db: Database,
  chunks: AsyncIterable<string>,
  { path, head }: TextOptions,
): Promise<Part> {
  const isArray = /^\s*\[/.test(head);
  const spooled = { length: 0 };
  const file = await db.spool(tidied(chunks, { array: isArray && path, spooled }));
  await db.sizeFor(spooled.length / CHARACTERS_A_CELL);
  const query = fileQuery(db, path, isArray ? BROKEN_ARRAY : `a record is ${TOO_LONG}`);
  const scan = isArray
    ? `read_json_objects(${file}, format = 'array') AS json(c0)`
    : csvScan(file, 1, { separator: "\x01", quote: "", parallel: true });
  const lines = `(SELECT c0::VARCHAR AS line FROM ${scan})`;
  // Nearly every line starts with a brace, which is quicker to see than any pattern.
  const starts = (pattern: string): string =>
    `CASE WHEN starts_with(line, '{') THEN true ELSE regexp_matches(line, '^\\s*${pattern}') END`;
  const filled = starts("\\S");
  const find = async (condition: string, skip = 0): Promise<[string, string]> => {
    const [[number, line]] = await query<[bigint, string]>(
      `SELECT n, line FROM (SELECT line, row_number() OVER () AS n FROM ${lines})
       WHERE ${filled} AND ${condition} LIMIT 1 OFFSET ${skip}`,
    );
    return [`${isArray ? "item" : "line"} ${number}`, line];
  };

  // Every line is looked at, since a key may first appear on the last.
  const fault = `CASE WHEN NOT (json_valid(line) AND ${starts("[{]")}) THEN 'broken'
    WHEN strlen(line) > 2 * ${MAX_DEPTH} AND NOT regexp_full_match(line, '${SHALLOW}')
    THEN 'deep' END`;
  const from = `FROM ${lines} WHERE ${filled}`;
  const [[found, rows, nested]] = await query<[string | null, number, boolean]>(
    `SELECT min(${fault}), count(*)::DOUBLE, bool_or(line LIKE '%{%{%') ${from}`,
  );
  if (found) {
    const [where, line] = await find(`${fault} = '${found}'`);
    const complaint = found === "deep"
      ? `is nested deeper than the limit of ${MAX_DEPTH} levels. Leave the deep field out`
      : "is not one whole JSON object. Write one object a line, or one array of objects";
    throw new InputError(`Cannot read ${path}: ${where}: ${quoteCell(line)} ${complaint}`);
  }
  const all = { query, from };
  const keys = await inOrder(await (nested ? nestedKeys : flatKeys)(all), all);
  return {
    path,
    header: keys.map((steps) => steps.join(".")),
    rows,
    sparse: true,
    query,
    select: (places) =>
      `SELECT ${places.map((place, i) => `record[${i + 1}] AS c${place}`)}
       FROM (SELECT json_extract_string(line, [${places.map((place) => pointerTo(keys[place]))}])
         AS record ${from})`,
    locate: async (row) => (await find("true", row))[0],
  };
}

/** The text with one kind of line end. Half an emoji, which DuckDB refuses, stays spelled out. */
async function* tidied(
  chunks: AsyncIterable<string>,
  { array, spooled }: { array: string | false; spooled: { length: number } },
): AsyncIterable<string> {
  const tidy = (text: string): string => {
    // Most text has none of these, and finding one character is far quicker than a pattern.
    if (![..."\r\ufeff\x01\\"].some((mark) => text.includes(mark))) return text;
    return text.replace(/\r{0,2}\n\ufeff?|\r/g, "\n").replaceAll("\x01", "\x02")
      .replace(ESCAPES, (escape, half) => half ? `\\${escape}` : escape);
  };
  let rest = "";
  for await (const chunk of chunks) {
    spooled.length += chunk.length;
    // No escape or line end is cut in two at a brace.
    const cut = chunk.lastIndexOf("}") + 1;
    if (cut > 0) yield tidy(rest + chunk.slice(0, cut));
    rest = (cut > 0 ? "" : rest) + chunk.slice(cut);
  }
  // DuckDB takes an array that stops after a comma for a whole one.
  if (array && !rest.trimEnd().endsWith("]")) {
    throw new InputError(`Cannot read ${array}: ${BROKEN_ARRAY}`);
  }
  yield tidy(rest);
}

/** The lines of a file, as the clauses `FROM ... WHERE ...`. */
type Lines = { query: Part["query"]; from: string };

/** The keys of objects that hold no others. Listing them takes a fifth of the time of a structure. */
async function flatKeys({ query, from }: Lines): Promise<string[][]> {
  const keys = await query<[string]>(`SELECT DISTINCT unnest(json_keys(line)) ${from}`);
  return keys.map(([key]) => [key]);
}

/** The keys that lead to each value of any objects. */
async function nestedKeys(file: Lines): Promise<string[][]> {
  const keys = await keysUnder(file, leaves(await structureOf(file)));
  return keys.filter(({ length }) => length > 0);
}

/** Threads find keys in any order. Those of the first lines stay as they are there, and the rest follow by name. */
async function inOrder(keys: string[][], file: Lines): Promise<string[][]> {
  const first = await structureOf({ ...file, from: `FROM (SELECT line ${file.from} LIMIT 1000)` });
  const places = new Map(leaves(first).map(({ steps }, place) => [pointerTo(steps), place]));
  const placeOf = (steps: string[]): number => places.get(pointerTo(steps)) ?? places.size;
  return keys.sort((a, b) => placeOf(a) - placeOf(b) || byName(a.join("."), b.join(".")));
}

/** One object with the keys of all the lines, each where it first appears. */
async function structureOf({ query, from }: Lines): Promise<unknown> {
  const [[text]] = await query<[string | null]>(`SELECT json_group_structure(line::JSON) ${from}`);
  return JSON.parse(text ?? "null");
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
async function keysUnder(
  file: Lines,
  found: Leaf[],
): Promise<string[][]> {
  const keys = found.map(({ steps }) => steps);
  const mixed = found.filter(({ mixed }) => mixed).map(({ steps }) => steps);
  if (mixed.length === 0) return keys;
  const structures = await file.query<[number, string]>(
    `SELECT place::INT, json_group_structure(part)
     FROM (SELECT unnest(json_extract(line, [${mixed.map(pointerTo)}])) AS part,
             unnest(range(${mixed.length})) AS place ${file.from})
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
