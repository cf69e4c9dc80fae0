// A table too large for memory is loaded onto disk. DuckDB cuts it into ranges of ids, and each
// range is then read as a small table is.
import { join } from "node:path";
import { type Scratch, scratchFolder } from "../base/mod.ts";
import { literal, onDisk, pathLiteral, startsVisibly } from "./database.ts";
import { placesOf } from "./source.ts";
import { BLANK } from "./spellings.ts";
import type { Table, TableFile } from "./table.ts";

/** What reading takes at its peak, in bytes: for each row, and for each of its cells. Measured. */
const [A_ROW, A_CELL] = [50, 24];
/** The shares of the budget that reading in memory may take, and that DuckDB and a shard each get. */
const SHARES = { inMemory: 0.5, database: 0.25, shard: 0.15 };
/** DuckDB needs this much for its buffers, and gains nothing from more than that. */
const DATABASE_BYTES = { least: 128e6, most: 1e9 };
/** Past this, the ids alone could outgrow JavaScript's longest string. */
const MOST_IN_MEMORY = 3e9;
/** Larger shards are no quicker. */
const MOST_SHARD_BYTES = 300e6;
/** How many ids are drawn for each shard, to find where the shards should end. */
const DRAWS = 100;

/** Where a large table goes, and into how many shards. */
export interface Sharding {
  scratch: Scratch;
  count: number;
}

/** The bytes that reading may take: in all, without going to disk, and for one shard. */
export type Budget = Record<"memory" | "inMemory" | "shard", number>;

/** How `memory` bytes are divided. */
export function budgetOf(memory: number): Budget {
  return {
    memory,
    inMemory: Math.min(MOST_IN_MEMORY, SHARES.inMemory * memory),
    shard: Math.min(MOST_SHARD_BYTES, SHARES.shard * memory),
  };
}

/** If so many columns of a file would not fit in memory, has the database load them onto disk. */
export async function spillIfLarge(
  file: TableFile,
  { columns, memory, inMemory, shard }: Budget & { columns: number },
): Promise<Sharding | undefined> {
  const bytes = file.rows * (A_ROW + A_CELL * columns);
  if (bytes <= inMemory) return undefined;
  const scratch = onDisk(scratchFolder);
  file.db.onClose(() => scratch[Symbol.dispose]());
  const { least, most } = DATABASE_BYTES;
  const limit = Math.min(most, Math.max(least, SHARES.database * memory));
  await file.db.rows(
    `SET temp_directory = ${literal(join(scratch.path, "spill"))};
     SET memory_limit = '${Math.floor(limit)}B';
     SET threads = ${Math.min(navigator.hardwareConcurrency, Math.floor(limit / least))};
     ATTACH ${literal(join(scratch.path, "cells.duckdb"))} AS disk;
     SET search_path = 'disk.main,memory.main'`,
  );
  return { scratch, count: Math.ceil(bytes / shard) };
}

/** The table's rows in shards of whole entities, in order of id. Each lasts until the next. */
export async function* shardsOf(
  table: Table,
  { id, scratch, count }: Sharding & { id: string },
): AsyncIterable<Table> {
  const { db } = table;
  await db.rows("SET search_path = 'memory.main,disk.main'");
  const name = tidied(table.texts.get(placesOf(table, id)[0])!);
  const rows = `SELECT rowid AS origin, *, ${name} AS name FROM cells WHERE is_data`;
  const bounds = await boundsOf(table, { rows, count });
  const folder = join(scratch.path, "rows");
  // Many rows in waiting are spilled to disk. But past 100 shards, each flush starts new files.
  const flush = count <= 100 ? 2 ** 15 : 2 ** 18;
  await db.rows(
    `SET preserve_insertion_order = false; SET partitioned_write_flush_threshold = ${flush};
     COPY (SELECT origin, COLUMNS('^v\\d+$'), ${shardOf(bounds)} AS shard FROM (${rows}))
     TO ${literal(folder)} (FORMAT parquet, PARTITION_BY shard, ROW_GROUP_SIZE 8192);
     SET preserve_insertion_order = true`,
  );
  const filled = Array.from(Deno.readDirSync(folder), ({ name }) => Number(name.split("=")[1]));
  for (const shard of filled.sort((a, b) => a - b)) {
    const files = Array.from(
      Deno.readDirSync(join(folder, `shard=${shard}`)),
      ({ name }) => pathLiteral(join(folder, `shard=${shard}`, name)),
    );
    await db.rows("DROP TABLE IF EXISTS shard_cells");
    const [[rows]] = await db.rows<[bigint]>(
      `CREATE TABLE shard_cells AS
       SELECT *, true AS is_data FROM read_parquet([${files}], hive_partitioning = false)`,
    );
    Deno.removeSync(join(folder, `shard=${shard}`), { recursive: true });
    const rowCount = Number(rows);
    yield { ...table, shard: "shard_cells", rowCount, loaded: rowCount, kept: undefined };
  }
}

/** SQL for an id as `textColumn` spells it, so that all of an entity's spellings share a shard. */
function tidied(cell: string): string {
  const spaces = "[\\t-\\r\\pZ\\x{feff}]+";
  const bare = `regexp_replace(replace(${cell}, chr(0), ''), '^${spaces}|${spaces}$', '', 'g')`;
  return `CASE WHEN ${startsVisibly(cell)} AND strlen(${cell}) = length(${cell})
    AND (${cell})[-1] > ' ' AND NOT contains(${cell}, chr(0)) THEN ${cell}
    ELSE coalesce(nullif(nfc_normalize(${bare}), ''), '${BLANK}') END`;
}

/** The names at which each shard but the first starts, from a random sample of the rows. */
async function boundsOf(
  { db, rowCount }: Table,
  { rows, count }: { rows: string; count: number },
): Promise<string[]> {
  const stride = Math.ceil(rowCount / (DRAWS * count));
  const drawn = await db.rows<[string]>(
    `SELECT name FROM (${rows} AND hash(origin) % ${stride} = 0) ORDER BY name`,
  );
  // DuckDB and JavaScript order text alike up to its first character from U+D800 on.
  const bounds = drawn.filter((_, i) => i > 0 && i % DRAWS === 0)
    .map(([name]) => name.replace(/[\ud800-\uffff].*/s, ""));
  return [...new Set(bounds)].sort();
}

/** SQL for the shard of `name`, as a binary search among the bounds. */
function shardOf(bounds: string[], first = 0): string {
  if (bounds.length === 0) return String(first);
  const middle = bounds.length >> 1;
  return `CASE WHEN name < ${literal(bounds[middle])} THEN ${
    shardOf(bounds.slice(0, middle), first)
  }
    ELSE ${shardOf(bounds.slice(middle + 1), first + middle + 1)} END`;
}
