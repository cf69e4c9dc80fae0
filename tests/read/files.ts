// @ts-nocheck: tests are not held to types
import { rejects } from "node:assert/strict";
import { dirname, join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { InputError } from "../../lib/base/mod.ts";
import type { Dataset } from "../../lib/events/mod.ts";
import { literal, openDatabase } from "../../lib/read/database.ts";
import { readDataset, type ReadOptions } from "../../lib/read/mod.ts";

/** Writes files to a temporary folder and reads the one at `target`, or the folder. */
export async function readFiles(
  files: Record<string, string | Uint8Array>,
  target = "",
  options: ReadOptions = {},
): Promise<Dataset> {
  const folder = await Deno.makeTempDir();
  try {
    for (const [name, content] of Object.entries(files)) {
      await Deno.mkdir(dirname(join(folder, name)), { recursive: true });
      const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
      await Deno.writeFile(join(folder, name), bytes);
    }
    return await readDataset(join(folder, target), options);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

export function readText(content: string | Uint8Array, options?: ReadOptions): Promise<Dataset> {
  return readFiles({ "log.csv": content }, "log.csv", options);
}

/** The rows of a query, as a Parquet file. */
export async function parquet(query: string): Promise<Uint8Array> {
  const path = await Deno.makeTempFile();
  const db = await openDatabase();
  await db.rows(`COPY (${query}) TO ${literal(path)} (FORMAT parquet)`);
  db.close();
  return Deno.readFile(path).finally(() => Deno.remove(path));
}

/** A workbook with the given sheets. A `Date` is stored as spreadsheets do, as days with a style. */
export function workbook(sheets: Record<string, unknown[][]>): Uint8Array {
  const cell = (value: unknown, at: string): string =>
    value instanceof Date
      ? `<c r="${at}" s="1"><v>${+value / 86_400_000 + 25_569}</v></c>`
      : typeof value === "number"
      ? `<c r="${at}"><v>${value}</v></c>`
      : `<c r="${at}" t="inlineStr"><is><t>${
        String(value).replace(/[<&\r]/g, (sign) => `&#${sign.charCodeAt(0)};`)
      }</t></is></c>`;
  const row = (cells: unknown[], r: number): string =>
    `<row r="${r + 1}">${
      cells.map((value, c) => cell(value, "ABCDEFGH"[c] + (r + 1))).join("")
    }</row>`;
  const each = (spell: (name: string, i: number) => string) =>
    Object.keys(sheets).map(spell).join("");
  const kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const files = {
    "xl/workbook.xml": `<workbook xmlns:r="${kinds}"><sheets>${
      each((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="s${i}"/>`)
    }</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${
      each((_, i) => `<Relationship Id="s${i}" Type="${kinds}/worksheet" Target="s${i}.xml"/>`)
    }<Relationship Id="t" Type="${kinds}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml":
      '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>',
    ...Object.fromEntries(
      Object.values(sheets).map((rows, i) => [
        `xl/s${i}.xml`,
        `<worksheet><sheetData>${rows.map(row).join("")}</sheetData></worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([at, xml]) => [at, strToU8(xml)])), {
    mtime: "2024-01-01",
  });
}

export async function refuses(reading: Promise<unknown>, message: RegExp): Promise<void> {
  await rejects(reading, InputError);
  await rejects(reading, message);
}
