// Tells the formats apart.
import { InputError } from "../base/mod.ts";
import { csvFile } from "./csv_file.ts";
import { type CsvOptions, openCsv } from "./csv_source.ts";
import type { Database } from "./database.ts";
import { isJson, openJsonLines } from "./json_lines_source.ts";
import { type HeldRows, openHeld } from "./memory_source.ts";
import { openParquet } from "./parquet_source.ts";
import type { Source } from "./source.ts";

/** Where data comes from: a path, an Arquero table or an array of objects. */
export type DataSource = string | HeldRows;

/** Opens data with the reader that its first bytes call for. */
export async function openSource(
  db: Database,
  from: DataSource,
  options: CsvOptions,
): Promise<Source> {
  if (typeof from !== "string") return openHeld(db, from);
  const magic = await firstBytes(from);
  if (magic === "PAR1") return openParquet(db, from);
  if (magic === "PK\x03\x04") {
    throw new InputError(
      `Cannot read ${from}: it is a workbook or a zip archive. Save the sheet as CSV, or unzip it`,
    );
  }
  const file = csvFile(db, from, { ...options, gzipped: magic.startsWith("\x1f\x8b") });
  return await isJson(file) ? openJsonLines(file) : openCsv(db, file, options);
}

async function firstBytes(path: string): Promise<string> {
  using file = await Deno.open(path).catch((error: Error) => {
    throw new InputError(`Cannot read ${path}: ${error.message}. Check its permissions`);
  });
  const bytes = new Uint8Array(4);
  await file.read(bytes);
  return String.fromCharCode(...bytes);
}
