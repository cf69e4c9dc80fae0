import { basename, resolve } from "node:path";
import { InputError, lookUp } from "../base/mod.ts";
import { type Database, literal, startsVisibly, trimmed } from "./database.ts";
import { counted, nameKey, type Source } from "./source.ts";

/** How to open a file of separated text. */
export interface CsvOptions {
  /** Names that the header probably holds. They tell it from a title or export details. */
  expected?: string[];
  /** The file's encoding; default `utf-8`. */
  encoding?: string;
}

const MAX_COLUMNS = 5000;
const MAX_LINE_BYTES = 2_000_000;
const HEAD_ROWS = 100;
const SEPARATORS = ["\t", ";", "|", ","];
const ENCODINGS = { "utf-8": "utf-8", "utf-16": "utf-16", "latin-1": "latin-1" };

/** Finds the separator and the header of a CSV or TSV file, which may be gzipped. */
export async function openCsv(db: Database, path: string, options: CsvOptions): Promise<Source> {
  const encoding = lookUp(ENCODINGS, options.encoding?.toLowerCase() ?? "utf-8", "encoding");
  const query = <Row extends unknown[]>(sql: string): Promise<Row[]> =>
    db.rows<Row>(sql).catch((error) => Promise.reject(explain(error, path, encoding)));
  // No text is NULL, so NULL marks a cell that its row is too short to have.
  const scan = (separator: string, width: number, quote = '"'): string =>
    `read_csv(${literal(resolve(path).replace(/[[*?]/g, "[$&]"))},
      columns = {${cellNames(width).map((cell) => `${cell}: 'VARCHAR'`)}},
      delim = ${literal(separator)}, quote = '${quote}', escape = '${quote}', nullstr = '\x02',
      encoding = '${encoding}', compression = '${/\.gz$/i.test(path) ? "gzip" : "none"}',
      auto_detect = false, header = false, hive_partitioning = false, strict_mode = false,
      null_padding = true, parallel = false, max_line_size = ${MAX_LINE_BYTES},
      buffer_size = ${2 * MAX_LINE_BYTES})`;
  const lines = `(SELECT coalesce(c0, '') AS line FROM ${scan("\x01", 1, "")})`;

  const headLines = await query<[string]>(`FROM ${lines} WHERE line <> '' LIMIT ${HEAD_ROWS}`);
  const { separator, widest } = chooseSeparator(headLines.map(([line]) => line));
  if (widest > MAX_COLUMNS) {
    throw new InputError(
      `Cannot read ${path}: it has ${widest} columns and the limit is ${MAX_COLUMNS}. ` +
        "Export only the columns that you need",
    );
  }
  const head = (await query<(string | null)[]>(
    `FROM ${scan(separator, widest + 1)} LIMIT ${HEAD_ROWS}`,
  )).map((row) => row.filter((cell) => cell !== null).map((cell) => cell.trim().normalize()));
  if (!head.flat().some(Boolean)) {
    throw new InputError(`Cannot read ${path}: the file is empty. Export it again`);
  }
  const headerRow = findHeader(head, options.expected ?? []);
  const header = head[headerRow];
  const titles = head.slice(0, headerRow).filter((row) => row.some(Boolean)).length;

  // Cells beyond the header's are read too, to catch the rows that have them.
  const cells = cellNames(Math.max(widest, header.length + 1));
  const records = scan(separator, cells.length);
  const allBlank = (some: string[]): string => `${trimmed(`concat(${some})`)} = ''`;

  // DuckDB skips empty lines, and a quoted cell may span several, so a row's number is not its line.
  const locate = async (rowid: number): Promise<string> => {
    const [[before]] = await query<[number]>(
      `SELECT coalesce(sum(len(regexp_split_to_array(concat_ws(',', ${cells}), '[\\r\\n]+'))), 0)::INT
       FROM (FROM ${records} LIMIT ${rowid})`,
    );
    const [found] = await query<[number]>(
      `SELECT n::INT FROM (SELECT line, row_number() OVER () AS n FROM ${lines})
       WHERE line <> '' LIMIT 1 OFFSET ${before}`,
    );
    return `line ${found?.[0] ?? before + 1}`;
  };

  const load = async (places: number[]): Promise<void> => {
    await query(
      `CREATE TABLE cells AS SELECT ${places.map((p) => `coalesce(c${p}, '') AS raw${p}`)},
         CASE WHEN ${startsVisibly("c0")} THEN true ELSE NOT ${allBlank(cells)} END AS is_data,
         CASE WHEN c${header.findLastIndex(Boolean)} IS NULL THEN -1
           WHEN c${header.length} IS NULL THEN 0
           WHEN ${allBlank(cells.slice(header.length))} THEN 0 ELSE 1 END::TINYINT AS surplus
       FROM ${records};
       UPDATE cells SET is_data = false WHERE rowid <= ${headerRow}`,
    );
    const [ragged] = await db.rows<[number, number]>(
      "SELECT rowid::INT, surplus FROM cells WHERE is_data AND surplus <> 0 LIMIT 1",
    );
    if (!ragged) return;
    throw new InputError(
      `Cannot read ${path}: ${await locate(ragged[0])} has ${ragged[1] > 0 ? "more" : "fewer"} ` +
        `cells than the header's ${header.length}. Mend or remove the line; a cell that holds ` +
        `${JSON.stringify(separator)} needs a pair of quotes around it`,
    );
  };

  return {
    path,
    header,
    sample: head.slice(headerRow + 1).filter((row) => row.some(Boolean)),
    mayGroupByPoints: separator === ";",
    notes: titles > 0
      ? [`Passed over ${counted(titles, "line")} above the header of ${basename(path)}.`]
      : [],
    load,
    locate,
  };
}

function cellNames(count: number): string[] {
  return Array.from({ length: count }, (_, place) => `c${place}`);
}

/**
 * The separator that cuts the most lines into one same number of cells. DuckDB's own sniffer gives
 * up on a short file that has a title or a totals line.
 */
function chooseSeparator(lines: string[]): { separator: string; widest: number } {
  const unquoted = lines.join("\n").replace(/"[^"]*"/g, "").split("\n");
  const fits = SEPARATORS.map((separator) => {
    const widths = unquoted.map((line) => line.split(separator).length).filter((n) => n > 1);
    const agreeing = Math.max(0, ...widths.map((n) => widths.filter((m) => m === n).length));
    return { separator, agreeing, widest: Math.max(1, ...widths) };
  });
  const best = fits.sort((a, b) => b.agreeing - a.agreeing || b.widest - a.widest)[0];
  return best.agreeing > 0 ? best : { separator: ",", widest: 1 };
}

/** The first row with the most expected names, among those at least half as full as the fullest. */
function findHeader(head: string[][], expected: string[]): number {
  const keys = new Set(expected.map(nameKey));
  const filled = head.map((row) => row.filter(Boolean).length);
  const half = Math.max(...filled) / 2;
  const scores = head.map((row, r) =>
    filled[r] > half ? new Set(row.map(nameKey).filter((key) => keys.has(key))).size : -1
  );
  return scores.indexOf(Math.max(...scores));
}

/** DuckDB's complaints about a file, in our words. Any other error is our own fault. */
function explain(error: Error, path: string, encoding: string): Error {
  const { message } = error;
  if (!/^(Invalid Input|IO|Conversion) Error/.test(message)) return error;
  const cause = /unicode|utf-?(8|16)|latin-1/i.test(message.split("Possible")[0])
    ? `it is not ${encoding} text. Save it as UTF-8 CSV, or give --encoding latin-1 or utf-16`
    : /maximum line size/i.test(message)
    ? `a line is longer than the limit of ${counted(MAX_LINE_BYTES, "byte")}. ` +
      "Look for a quote that is never closed, or export fewer columns"
    : `${message.split("\n")[0].replace(/^.*? Error: /, "")}. Mend the file or export it again`;
  return new InputError(`Cannot read ${path}: ${cause}`, { cause: error });
}
