import { InputError } from "../base/mod.ts";
import { complaintOf, type Database, pathLiteral } from "./database.ts";
import type { Source } from "./source.ts";
import { typedSource } from "./typed_source.ts";

/** Opens a Parquet file. */
export async function openParquet(db: Database, path: string): Promise<Source> {
  const query = <Row extends unknown[]>(sql: string): Promise<Row[]> =>
    db.rows<Row>(sql).catch((cause) => {
      // The statements are the same for every file, so whatever fails is in the file.
      const reason = `it is not a whole Parquet file (${complaintOf(cause)})`;
      throw new InputError(`Cannot read ${path}: ${reason}. Export it again`, { cause });
    });
  const scan = `read_parquet(${pathLiteral(path)}, hive_partitioning = false)`;
  const columns = await query<[name: string, type: string]>(`DESCRIBE FROM ${scan}`);
  return typedSource({
    path,
    header: columns.map(([name]) => name),
    noun: "row",
    query,
    select: (places) =>
      `SELECT [${places.map((p) => asText(`#${p + 1}`, columns[p][1]))}] AS record FROM ${scan}`,
  });
}

/** SQL for a cell as a CSV file would spell it. */
function asText(cell: string, type: string): string {
  if (type === "BLOB") return `coalesce(try(decode(${cell})), ${cell}::VARCHAR)`;
  if (type === "TIMESTAMP WITH TIME ZONE") return `${cell}::TIMESTAMP::VARCHAR`;
  if (type !== "DOUBLE" && type !== "FLOAT") return `${cell}::VARCHAR`;
  // One missing id makes pandas store them all as floats, and 17850.0 is still customer 17850.
  return `CASE WHEN NOT isnan(${cell}) THEN regexp_replace(${cell}::VARCHAR, '\\.0$', '') END`;
}
