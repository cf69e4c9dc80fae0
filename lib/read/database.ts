import { closeSync, openSync, realpathSync, unlinkSync, writeFileSync } from "node:fs";
import { sep } from "node:path";
import type { DuckDBDataChunk } from "@duckdb/node-api";
import { InputError } from "../base/mod.ts";

/** An empty database, for the time that one table is read. */
export interface Database {
  /** Runs a statement and returns its rows. For small results only. */
  rows<Row extends unknown[]>(sql: string): Promise<Row[]>;
  /**
   * Sets `into[place]` to `number` for each row of `from`, of which there are `rows` if that is known.
   * A plan with a join returns rows in any order, and sorting is costly.
   */
  byPlace(
    into: Float64Array | Int32Array,
    query: { number: string; from: string; rows?: number },
  ): Promise<void>;
  /** Uses as many threads as a table of so many cells gains from. */
  sizeFor(cells: number): Promise<void>;
  /** Creates a table of text from its columns, which are named `c0`, `c1` and so on. */
  createTexts(name: string, columns: string[][]): Promise<void>;
  /** Writes a scratch file that lasts until `close`, and gives its path as an SQL constant. */
  spool(chunks: AsyncIterable<string | Uint8Array>): Promise<string>;
  /** Adds to what `close` does. */
  onClose(release: () => void): void;
  /** Frees the memory and the files. */
  close(): void;
}

/** Below this many cells for each thread, threads cost more than they save. */
const CELLS_A_THREAD = 400_000;
/** A result of more bytes is streamed, or it would lie in memory until it is collected as garbage. */
const MOST_AT_ONCE = 32e6;
/**
 * In milliseconds. About once in 300,000 calls on a busy machine, Deno sleeps through the end of a
 * native call until some timer is due, which may be 20 seconds later.
 */
const WAKE_EVERY = 50;

/** Starts DuckDB. It is imported only here and now, so that workers and `--help` never load it. */
export async function openDatabase(): Promise<Database> {
  const { DuckDBInstance } = await import("@duckdb/node-api");
  const { default: bindings } = await import("@duckdb/node-bindings");
  using starting = new DisposableStack();
  starting.adopt(setInterval(() => {}, WAKE_EVERY), clearInterval);
  const instance = await DuckDBInstance.create(":memory:", {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    // Only a table past the budget is spilled, and then to a folder of ours.
    temp_directory: "",
    threads: "1",
    // A checkpoint only reorganises tables that are about to be thrown away.
    checkpoint_threshold: "1TB",
  });
  const connection = await instance.connect();
  await connection.run("SET TimeZone = 'UTC'; SET Calendar = 'gregorian'");
  const held = starting.move();
  let threads = 1;
  const rows = async <Row>(sql: string): Promise<Row[]> =>
    (await connection.runAndReadAll(sql).catch(explain)).getRows() as Row[];
  return {
    rows,
    async byPlace(into, { number, from, rows: known }) {
      const [Kind, type] = into instanceof Int32Array
        ? [Int32Array, "INT"]
        : [Float64Array, "DOUBLE"];
      const sql = `SELECT place::INT, (${number})::${type} ${from}`;
      const take = ({ chunk, rowCount }: DuckDBDataChunk): number => {
        const [at, numbers] = [Int32Array, Kind].map((Cells, column) => {
          const vector = bindings.data_chunk_get_vector(chunk, column);
          const bytes = bindings.vector_get_data(vector, Cells.BYTES_PER_ELEMENT * rowCount);
          return new Cells(bytes.buffer as ArrayBuffer, bytes.byteOffset, rowCount);
        });
        for (let row = 0; row < rowCount; row++) into[at[row]] = numbers[row];
        return rowCount;
      };
      if (into.byteLength + 4 * into.length <= MOST_AT_ONCE) {
        const result = await connection.run(sql).catch(explain);
        for (let i = 0; i < result.chunkCount; i++) take(result.getChunk(i));
        return;
      }
      let left = known ?? (await rows<[number]>(`SELECT count(*)::INT ${from}`))[0][0];
      for await (const chunk of await connection.stream(sql).catch(explain)) left -= take(chunk);
      // A stream that fails on the way only ends early.
      if (left > 0) throw outOfMemory();
    },
    async sizeFor(cells) {
      const wanted = Math.min(Math.ceil(cells / CELLS_A_THREAD), navigator.hardwareConcurrency);
      if (wanted <= threads) return;
      threads = wanted;
      await rows(`SET threads = ${threads}`);
    },
    async createTexts(name, columns) {
      await connection.run(`CREATE TABLE ${name} (${columns.map((_, i) => `c${i} VARCHAR`)})`);
      const appender = await connection.createAppender(name);
      for (let row = 0; row < columns[0].length; row++) {
        for (const column of columns) appender.appendVarchar(column[row]);
        appender.endRow();
      }
      appender.closeSync();
    },
    async spool(chunks) {
      const path = onDisk(() => Deno.makeTempFileSync({ prefix: "rowbeat-" }));
      const file = held.adopt(openSync(path, "r+"), closeSync);
      // Linux reaches an open file that has no name, so not even a killed run leaves data behind.
      const nameless = Deno.build.os === "linux";
      if (nameless) unlinkSync(path);
      else held.defer(() => unlinkSync(path));
      for await (const chunk of chunks) onDisk(() => writeFileSync(file, chunk));
      return nameless ? `'/proc/self/fd/${file}'` : pathLiteral(path);
    },
    onClose: (release) => held.defer(release),
    close() {
      connection.closeSync();
      instance.closeSync();
      held.dispose();
    },
  };
}

/** Writes scratch files, and says what stood in the way. */
export function onDisk<T>(write: () => T): T {
  try {
    return write();
  } catch (cause) {
    throw noScratch((cause as Error).message, cause);
  }
}

/** The bindings throw plain errors, whose text starts with the name of the class that was thrown. */
function explain(cause: Error): never {
  if (/^IO Error.*No space left/s.test(cause.message)) throw noScratch("the disk is full", cause);
  throw /^Out of Memory Error|^.*bad_alloc/.test(cause.message) ? outOfMemory(cause) : cause;
}

function noScratch(reason: string, cause: unknown): InputError {
  return new InputError(
    `Cannot write a scratch copy of the data: ${reason}. ` +
      "Set TMPDIR to a folder that has room and that Deno may read and write",
    { cause },
  );
}

function outOfMemory(cause?: Error): InputError {
  return new InputError(
    "Cannot read the data: it does not fit in memory. Give another --memory, or fewer --values",
    { cause },
  );
}

/** Any text as an SQL constant. */
export function literal(text: string): string {
  return `'${text.replaceAll("'", "''").replaceAll("\0", "' || chr(0) || '")}'`;
}

/** A path as an SQL constant that names one file, whatever signs of a pattern it holds. */
export function pathLiteral(path: string): string {
  // DuckDB takes no absolute path for a URL, and only the system knows where `link/..` leads.
  const real = realpathSync.native(path);
  const pattern = real.replace(/[[*?]/g, "[$&]");
  // It cuts a pattern into folders at a backslash on every system, and would read another file.
  if (pattern === real || sep === "\\" || !real.includes("\\")) return literal(pattern);
  throw new InputError(
    `Cannot read ${path}: its path has both a backslash and one of [ * ?. Rename it`,
  );
}

/** The most bytes in a line of text. */
export const MAX_LINE = 2_000_000;
/** The complaint about a longer one. */
export const TOO_LONG = "longer than the limit of 2,000,000 bytes. Export fewer columns";
/** With less, a thread's rows do not fill a row group, and DuckDB copies them again to merge them. */
const SCAN_BUFFER = 16e6;

/** SQL that parses a scratch file strictly, into columns of text named `c0`, `c1` and so on. */
export function csvScan(
  file: string,
  width: number,
  { separator = ",", quote = '"', parallel = false } = {},
): string {
  return `read_csv(${file}, delim = ${literal(separator)}, quote = '${quote}', escape = '${quote}',
    columns = {${Array.from({ length: width }, (_, place) => `c${place}: 'VARCHAR'`)}},
    auto_detect = false, header = false, hive_partitioning = false, strict_mode = true,
    new_line = '\\n', parallel = ${parallel},
    max_line_size = ${MAX_LINE}, buffer_size = ${SCAN_BUFFER})`;
}

/** Runs statements that scan a file. They are the same for every file, so a failure is the file's. */
export function fileQuery(db: Database, path: string, reason: string): Database["rows"] {
  return <Row extends unknown[]>(sql: string) =>
    db.rows<Row>(sql).catch((cause) => {
      if (cause instanceof InputError) throw cause;
      throw new InputError(`Cannot read ${path}: ${reason}`, { cause });
    });
}

/** SQL for a cell without the spaces around it. An absent cell becomes empty. */
export function trimmed(cell: string): string {
  return `CASE WHEN ${startsVisibly(cell)} AND (${cell})[-1] BETWEEN '!' AND '~' THEN ${cell}
    WHEN coalesce(${cell}, '') = '' THEN ''
    ELSE regexp_replace(${cell}, '^[\\s\\pZ\\x00\\x{feff}]+|[\\s\\pZ\\x00]+$', '', 'g') END`;
}

/** SQL for a quick test that nearly every cell passes, and that no blank cell does. */
export function startsVisibly(cell: string): string {
  return `${cell} >= '!' AND ${cell} < '~'`;
}
