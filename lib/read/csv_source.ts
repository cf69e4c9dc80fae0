import { basename } from "node:path";
import { counted, InputError } from "../base/mod.ts";
import { cellNames, type CsvFile } from "./csv_file.ts";
import { chooseSeparator, findHeader } from "./csv_layout.ts";
import { type Database, startsVisibly, trimmed } from "./database.ts";
import { MAX_COLUMNS, requireFewColumns, type Source } from "./source.ts";

/** How to open a file of separated text. */
export interface CsvOptions {
  /** Names that the header probably holds. They tell it from a title or export details. */
  expected?: string[];
  /** The file's encoding; default `utf-8`. */
  encoding?: string;
}

const HEAD_ROWS = 100;

/** Finds the separator and the header of a CSV or TSV file, which may be gzipped. */
export async function openCsv(db: Database, file: CsvFile, options: CsvOptions): Promise<Source> {
  const { path, query, lines, records } = file;
  const headLines = await query<[string]>(`FROM ${lines} WHERE line <> '' LIMIT ${HEAD_ROWS}`);
  const { separator, widest } = chooseSeparator(headLines.map(([line]) => line));
  requireFewColumns(path, widest);
  const head = (await query<(string | null)[]>(
    `FROM ${records(separator, widest + 1)} LIMIT ${HEAD_ROWS}`,
  )).map((row) => row.filter((cell) => cell !== null).map((cell) => cell.trim().normalize()));
  if (!head.flat().some(Boolean)) {
    throw new InputError(`Cannot read ${path}: the file is empty. Export it again`);
  }
  const headerRow = findHeader(head, options.expected ?? []);
  const header = head[headerRow];
  const titles = head.slice(0, headerRow).filter((row) => row.some(Boolean)).length;

  // Cells beyond the header's are read too, to catch the rows that have them.
  let cells = cellNames(Math.max(widest, header.length) + 1);
  const scan = (strict = false): string => records(separator, cells.length, { strict });
  const allBlank = (some: string[]): string => `${trimmed(`concat(${some})`)} = ''`;

  // DuckDB skips empty lines, and a quoted cell may span several, so a row's number is not its line.
  const locate = async (rowid: number): Promise<string> => {
    const [[before]] = await query<[number]>(
      `SELECT coalesce(sum(len(regexp_split_to_array(concat_ws(',', ${cells}), '[\\r\\n]+'))), 0)::INT
       FROM (FROM ${scan()} LIMIT ${rowid})`,
    );
    const [found] = await query<[number]>(
      `SELECT n::INT FROM (SELECT line, row_number() OVER () AS n FROM ${lines})
       WHERE line <> '' LIMIT 1 OFFSET ${before}`,
    );
    return `line ${found?.[0] ?? before + 1}`;
  };

  // An open quote swallows the lines after it, and DuckDB's lenient scan does not say so.
  const requireClosedQuotes = async (): Promise<void> => {
    const [[rowid]] = await query<[number | null]>(
      `SELECT min(n)::INT
       FROM (SELECT [${cells}] AS record, row_number() OVER () - 1 AS n FROM ${scan()})
       ANTI JOIN (SELECT [${cells}] AS record FROM ${scan(true)}) USING (record)
       WHERE n IN (SELECT rowid FROM cells WHERE spans_lines)`,
    );
    if (rowid === null) return;
    throw new InputError(
      `Cannot read ${path}: ${await locate(rowid)} opens a quote that is not closed at the end ` +
        "of its cell. Close it, and double any quote inside the cell",
    );
  };

  const load = async (places: number[]): Promise<void> => {
    const breaks = `contains(concat(${cells}), '\n') OR contains(concat(${cells}), '\r')`;
    await query(
      `CREATE OR REPLACE TABLE cells AS
       SELECT ${places.map((p) => `coalesce(c${p}, '') AS raw${p}`)},
         CASE WHEN ${startsVisibly("c0")} THEN true ELSE NOT ${allBlank(cells)} END AS is_data,
         CASE WHEN c${header.findLastIndex(Boolean)} IS NULL THEN -1
           WHEN c${header.length} IS NULL THEN 0
           WHEN ${allBlank(cells.slice(header.length))} THEN 0 ELSE 1 END::TINYINT AS surplus,
         ${cells.at(-1)} IS NOT NULL AS may_go_on, ${breaks} AS spans_lines
       FROM ${scan()};
       UPDATE cells SET is_data = false WHERE rowid <= ${headerRow}`,
    );
    const [[mayGoOn, spansLines]] = await db.rows<[boolean, boolean]>(
      "SELECT bool_or(may_go_on AND surplus = 0), bool_or(spans_lines) FROM cells",
    );
    if (mayGoOn && cells.length <= MAX_COLUMNS) {
      cells = cellNames(Math.min(4 * cells.length, MAX_COLUMNS + 1));
      return load(places);
    }
    if (spansLines) await requireClosedQuotes();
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
    groupsByPoints: separator === ";" ? "often" : "seldom",
    notes: titles > 0
      ? [`Passed over ${counted(titles, "line")} above the header of ${basename(path)}.`]
      : [],
    load,
    locate,
  };
}
