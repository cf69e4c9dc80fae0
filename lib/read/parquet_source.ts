import { InputError } from "../base/mod.ts";
import { complaintOf, type Database, pathLiteral } from "./database.ts";
import type { Source } from "./source.ts";
import { typedSource } from "./typed_source.ts";

type Column = { name: string; type: string; sql: string };

/** Opens a Parquet file. */
export async function openParquet(db: Database, path: string): Promise<Source> {
  const query = <Row extends unknown[]>(sql: string): Promise<Row[]> =>
    db.rows<Row>(sql).catch((cause) => {
      // The statements are the same for every file, so whatever fails is in the file.
      const reason = `it is not a whole Parquet file (${complaintOf(cause)})`;
      throw new InputError(`Cannot read ${path}: ${reason}. Export it again`, { cause });
    });
  const scan = `read_parquet(${pathLiteral(path)}, hive_partitioning = false)`;
  /** The columns of the file, or of one struct in it. A nested field is a column such as `user.id`. */
  const columnsOf = async (struct?: Column): Promise<Column[]> => {
    const fields = await query<[name: string, type: string]>(
      `DESCRIBE SELECT ${struct ? `unnest(${struct.sql})` : "*"} FROM ${scan}`,
    );
    const found: Column[] = [];
    for (const [i, [name, type]] of fields.entries()) {
      const column = struct
        ? {
          name: `${struct.name}.${name}`,
          type,
          sql: `struct_extract_at(${struct.sql}, ${i + 1})`,
        }
        : { name, type, sql: `#${i + 1}` };
      found.push(.../^STRUCT\(.*\)$/s.test(type) ? await columnsOf(column) : [column]);
    }
    return found;
  };
  const columns = await columnsOf();
  return typedSource({
    path,
    header: columns.map(({ name }) => name),
    noun: "row",
    query,
    select: (places) => `SELECT [${places.map((p) => asText(columns[p]))}] AS record FROM ${scan}`,
  });
}

/** SQL for a cell as a CSV file would spell it. */
function asText({ sql: cell, type }: Column): string {
  if (type === "BLOB") return `coalesce(try(decode(${cell})), ${cell}::VARCHAR)`;
  if (type === "TIMESTAMP WITH TIME ZONE") return `${cell}::TIMESTAMP::VARCHAR`;
  // A warehouse's NUMERIC spells customer 17850 as 17850.000000000.
  if (type.startsWith("DECIMAL")) return `regexp_replace(${cell}::VARCHAR, '\\.0+$', '')`;
  if (type !== "DOUBLE" && type !== "FLOAT") return `${cell}::VARCHAR`;
  // One missing id makes pandas store them all as floats, and 17850.0 is still customer 17850.
  return `CASE WHEN NOT isnan(${cell}) THEN regexp_replace(${cell}::VARCHAR, '\\.0$', '') END`;
}
