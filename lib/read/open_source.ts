// Tells the formats apart, by a file's first bytes.
import { Buffer } from "node:buffer";
import { buffer } from "node:stream/consumers";
import { InputError } from "../base/mod.ts";
import { bytesOf, decode, decompress, encodingError, notUtf8, peek } from "./bytes.ts";
import { openCsv } from "./csv_source.ts";
import { type Database, MAX_LINE, pathLiteral } from "./database.ts";
import { openJson } from "./json_source.ts";
import type { HeldRows } from "./memory_source.ts";
import { openParquet } from "./parquet_source.ts";
import type { Input } from "./paths.ts";
import type { OpenOptions, Part } from "./source.ts";
import { openWorkbook } from "./workbook_source.ts";

/**
 * Where data comes from: a path, a pattern, a folder, `-` for standard input, a list of those, an
 * Arquero table or an array of objects.
 */
export type DataSource = string | readonly string[] | HeldRows;

/** The paths of a source, or nothing for rows in memory. */
export function pathsOf(from: DataSource): string[] | undefined {
  const items: unknown[] = Array.isArray(from) ? from : [from];
  return items.length > 0 && items.every((item) => typeof item === "string") ? items : undefined;
}

const [UNPACK, EXPORT] = ["Unpack it first", "Export its events as CSV or Parquet"];
/** How the formats that are not read begin, in hexadecimal, with what to do about each. */
const UNREAD: [RegExp, string][] = [
  [/^425a683.(314159|177245)/, `compressed with bzip2. ${UNPACK}`],
  [/^fd377a585a/, `compressed with xz. ${UNPACK}`],
  [/^377abcaf/, `a 7z archive. ${UNPACK}`],
  [/^.{514}7573746172[02]0[23]0/, `a tar archive. ${UNPACK}`],
  [/^d0cf11e0/, "an old xls workbook, or one with a password. Save it as xlsx or CSV"],
  [/^53514c69746520666f726d6174203300/, `an SQLite database. ${EXPORT}`],
  [/^4152524f573100/, `an Arrow or Feather file. ${EXPORT}`],
];

/** Opens one file: decompresses it, decodes it, and hands it to the reader of its format. */
export async function openPart(
  db: Database,
  { path, isFile }: Input,
  options: OpenOptions,
): Promise<Part | undefined> {
  const file = bytesOf(path);
  db.onClose(() => file.destroy());
  let [start, bytes] = await firstBytes(file);
  const packing = /^1f8b/.test(start) ? "gzip" : /^(28b52ffd|5.2a4d18)/.test(start) && "zstd";
  if (packing) [start, bytes] = await firstBytes(decompress(bytes, path, packing));
  const unread = UNREAD.find(([signature]) => signature.test(start));
  if (unread) throw new InputError(`Cannot read ${path}: it is ${unread[1]}`);
  if (start.startsWith("504b0304")) {
    return openWorkbook(db, await buffer(bytes), { ...options, path });
  }
  if (start.startsWith("50415231")) {
    const name = isFile && !packing ? pathLiteral(path) : await db.spool(bytes);
    file.destroy();
    return openParquet(db, name, path);
  }
  if (/^\W*<(\?xml|!doctype|html|log\s)/i.test(Buffer.from(start, "hex").toString())) {
    throw new InputError(`Cannot read ${path}: it is XML or HTML, such as an XES log. ${EXPORT}`);
  }
  const { encoding = options.hints?.encoding ?? "utf-8" } = options;
  if (!options.encoding && !/^utf/i.test(encoding)) bytes = notUtf8(bytes, path, encoding);
  const [chunks, text] = await peek(decode(bytes, path, encoding), MAX_LINE);
  const head = chunks.join("");
  // A wrong encoding may allow every byte, yet show another's byte-order mark or UTF-16's zeros.
  if (/^(ï»¿|ÿþ|þÿ|.?\0.\0)/.test(head)) throw encodingError(path, encoding);
  if (head.trim() === "") return undefined;
  const isJson = /\.(jsonl?|ndjson)(\.gz|\.zst)?$/i.test(path) ||
    /^\s*(\[\s*)?\{\s*["}]/.test(head);
  return (isJson ? openJson : openCsv)(db, text, { ...options, path, head });
}

async function firstBytes(
  stream: AsyncIterable<Uint8Array>,
): Promise<[hex: string, AsyncIterable<Uint8Array>]> {
  const [head, bytes] = await peek(stream, 512);
  return [Buffer.concat(head).toString("hex", 0, 512), bytes];
}
