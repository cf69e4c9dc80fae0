import { counted, InputError, lookUp } from "../base/mod.ts";
import { complaintOf, type Database, literal, pathLiteral } from "./database.ts";

/** A file of separated text as DuckDB sees it, before its separator and header are known. */
export interface CsvFile {
  /** The file as messages name it. */
  path: string;
  /** Runs a statement that scans the file. */
  query<Row extends unknown[]>(sql: string): Promise<Row[]>;
  /** SQL for every line, empty ones too, as the column `line`. */
  lines: string;
  /**
   * SQL for the first `width` cells of each row. NULL marks a cell that its row is too short to
   * have. A strict scan passes over rows whose quotes break the rules of CSV.
   */
  records(separator: string, width: number, options?: { strict?: boolean }): string;
}

/** A file's bytes are not text in the encoding that was tried. */
export class EncodingError extends InputError {}

const MAX_LINE_BYTES = 2_000_000;
const ENCODINGS = { "utf-8": "utf-8", "utf-16": "utf-16", "latin-1": "latin-1" };

/** The ways to scan the file at `path`. */
export function csvFile(
  db: Database,
  path: string,
  options: { encoding?: string; gzipped: boolean },
): CsvFile {
  const encoding = lookUp(ENCODINGS, options.encoding?.toLowerCase() ?? "utf-8", "encoding");
  const scan = (width: number, dialect: string): string =>
    `read_csv(${pathLiteral(path)}, ${dialect},
      columns = {${cellNames(width).map((cell) => `${cell}: 'VARCHAR'`)}},
      encoding = '${encoding}', compression = '${options.gzipped ? "gzip" : "none"}',
      auto_detect = false, header = false, hive_partitioning = false,
      null_padding = true, parallel = false, max_line_size = ${MAX_LINE_BYTES},
      buffer_size = ${2 * MAX_LINE_BYTES})`;
  const uncut = "delim = '\x01', quote = '', escape = '', strict_mode = false";
  return {
    path,
    query: <Row extends unknown[]>(sql: string) =>
      db.rows<Row>(sql).catch((error) => Promise.reject(explain(error, path, encoding))),
    lines: `(SELECT coalesce(c0, '') AS line FROM ${scan(1, uncut)})`,
    records: (separator, width, { strict = false } = {}) =>
      scan(
        width,
        `delim = ${literal(separator)}, quote = '"', escape = '"', nullstr = '\x02',
         strict_mode = ${strict}, ignore_errors = ${strict}`,
      ),
  };
}

/** The SQL names of a row's first `count` cells. */
export function cellNames(count: number): string[] {
  return Array.from({ length: count }, (_, place) => `c${place}`);
}

/** DuckDB's complaints about a file, in our words. Any other error is our own fault. */
function explain(error: Error, path: string, encoding: string): Error {
  const { message } = error;
  if (!/^(Invalid Input|IO|Conversion) Error/.test(message)) return error;
  if (/unicode|utf-?(8|16)|latin-1/i.test(message.split("Possible")[0])) {
    const remedy = encoding === "utf-8"
      ? "Save it as CSV in UTF-8, or give a CSV file's --encoding: latin-1 or utf-16"
      : `Save it as CSV in UTF-8, and leave out --encoding. With ${encoding}, Rowbeat cannot read ${
        encoding === "latin-1" ? "the euro sign, dashes and curly quotes of Windows" : "emoji"
      }`;
    return new EncodingError(`Cannot read ${path}: it is not ${encoding} text. ${remedy}`);
  }
  const cause = /maximum line size/i.test(message)
    ? `a line is longer than the limit of ${counted(MAX_LINE_BYTES, "byte")}. ` +
      "Look for a quote that is never closed, or export fewer columns"
    : `${complaintOf(error)}. Mend the file or export it again`;
  return new InputError(`Cannot read ${path}: ${cause}`, { cause: error });
}
