// DuckDB parses the rows, but even its strict mode reads "a" "b" as one cell, and it cannot say on
// which line a row was. So it gets only the rows of data, each checked against the grammar.
import { basename } from "node:path";
import { counted, InputError } from "../base/mod.ts";
import { BREAK, findLayout, LINE_END, rowReader } from "./csv_layout.ts";
import { csvScan, type Database, fileQuery, MAX_LINE, TOO_LONG } from "./database.ts";
import { type Part, requireFewColumns, type TextOptions } from "./source.ts";

/** Plain rows are checked this many at a time, since a call costs as much as a row. */
const RUN = 16;

/** Opens separated text. Titles, blank rows and repeats of the header are no data. */
export async function openCsv(
  db: Database,
  chunks: AsyncIterable<string> | string[],
  options: TextOptions & { unit?: "line" | "row" },
): Promise<Part> {
  const { path, head, unit = "line" } = options;
  const { separator, header, start, titles } = findLayout(options);
  const width = header.length;
  requireFewColumns(path, width);
  const rowAt = rowReader(separator);
  const cell = `(?:[^"${separator}\r\n]*|"[^"\r\n]*(?:""[^"\r\n]*)*")`;
  const firstName = RegExp.escape(header.find(Boolean)!.split('"')[0]);
  const blanks = `[\\s\\0"${separator}]*?`;
  // Nearly every row is on one line, has the header's width, and is neither blank nor the header.
  const plainRow = `(?!${blanks}(?:[\r\n]|${firstName}[\\s"${separator}]))` +
    `${cell}(?:[${separator}]${cell}){${width - 1}}`;
  const plain = new RegExp(`${plainRow}(?=${LINE_END})`, "y");
  const plainRun = new RegExp(`(?:${plainRow}\n){${RUN}}`, "y");
  const lineEnd = new RegExp(LINE_END, "y");

  // A row's line is its number plus a shift. `shifts` holds the rows at which that changes.
  let [rows, shift, spansLines] = [0, head.slice(0, start).split(BREAK).length, false];
  const shifts: [row: number, shift: number][] = [];
  const refuse = (complaint: string): never => {
    throw new InputError(`Cannot read ${path}: ${unit} ${rows + shift} ${complaint}`);
  };

  /** Any other row, spelled plainly, or nothing if it is no data. */
  const respell = (cells: string[]): string => {
    const texts = cells.map((text) => text.replaceAll("\0", "").trim());
    const isHeader = header.every((name, place) =>
      name === (cells[place] ?? "").trim().normalize()
    );
    if (isHeader || !texts.some(Boolean)) return "";
    if (texts.slice(width).some(Boolean) || header.slice(cells.length).some(Boolean)) {
      refuse(
        `has ${cells.length > width ? "more" : "fewer"} cells than the header's ${width}. ` +
          `Mend or remove the line; a cell that holds ${JSON.stringify(separator)} or a line ` +
          "break needs a pair of quotes around it",
      );
    }
    return `${header.map((_, place) => quoted(cells[place] ?? "")).join(separator)}\n`;
  };

  /** The rows of data that are whole in `text`, and what is left of it. */
  const takeRows = (text: string): [string, string] => {
    let [taken, copied, at] = ["", 0, 0];
    for (let single = 0;; single--) {
      if (single <= 0 && shifts.length > 0) {
        for (plainRun.lastIndex = at; plainRun.test(text); rows += RUN) at = plainRun.lastIndex;
        single = RUN;
      }
      plain.lastIndex = at;
      if (shifts.length > 0 && plain.test(text)) {
        const end = lineEnd.lastIndex = plain.lastIndex;
        rows++;
        at = end + 1;
        if (text[end] === "\n") continue;
        lineEnd.test(text);
        taken += `${text.slice(copied, end)}\n`;
      } else {
        const row = rowAt(text, at);
        if (!row) return [taken + text.slice(copied, at), text.slice(at)];
        const spelled = respell(row.cells);
        const breaks = text.slice(at, row.end).split(BREAK).length - 2;
        taken += text.slice(copied, at) + spelled;
        if (spelled) rows++;
        spansLines ||= breaks > 0;
        const passed = Number(!spelled) + (unit === "line" ? breaks : 0);
        if (passed > 0) shifts.push([rows, shift += passed]);
        lineEnd.lastIndex = row.end;
      }
      at = copied = lineEnd.lastIndex;
    }
  };

  async function* data(): AsyncIterable<string> {
    let [taken, rest, above] = ["", "", start];
    for await (const chunk of chunks) {
      [taken, rest] = takeRows(rest + chunk.slice(above));
      above = Math.max(0, above - chunk.length);
      yield taken;
      if (rest.length > MAX_LINE) refuse(BREAK.test(rest) ? BAD_QUOTE : `is ${TOO_LONG}`);
    }
    [taken, rest] = takeRows(`${rest}\n\n`);
    if (rest) refuse(BAD_QUOTE);
    yield taken;
  }

  const file = await db.spool(data());
  // Threads would have to guess where a row starts among cells that span lines.
  const scan = csvScan(file, width, { separator, parallel: !spansLines });
  return {
    path,
    header,
    rows,
    groupsByPoints: separator === ";" ? "often" : "seldom",
    notes: titles > 0
      ? [`Passed over ${counted(titles, "line")} above the header of ${basename(path)}.`]
      : [],
    // The rows are checked, so DuckDB can object only to the bytes in one.
    query: fileQuery(db, path, `a record is ${TOO_LONG}`),
    select: () => `FROM ${scan}`,
    locate: (row) => `${unit} ${row + shifts.findLast(([from]) => from <= row)![1]}`,
  };
}

const BAD_QUOTE = "opens a quote that is not closed at the end of its cell. " +
  'Close it, and write a quote inside the cell as "", not as \\"';

/** A cell as CSV spells it. */
export function quoted(cell: string): string {
  return `"${cell.replaceAll('"', '""')}"`;
}
