// What the formats share whose columns have names and types of their own.
import { requireFewColumns, SAMPLE_ROWS, type Source } from "./source.ts";

/** Records as a format supplies them. */
export interface Records {
  /** The data as messages name it. */
  path: string;
  /** The columns' names. */
  header: string[];
  /** What a record is called where the user looks for it. */
  noun: "line" | "row";
  /** Runs a statement that scans the records. */
  query<Row extends unknown[]>(sql: string): Promise<Row[]>;
  /** A query for these columns of every record, in order, as a list of texts named `record`. */
  select(places: number[]): string | Promise<string>;
  /** The first few records, if the format has a quicker way to them than `select`. */
  sample?: string[][];
}

/** Makes a source of records. Their cells become text, so that one set of rules reads them all. */
export async function typedSource(records: Records): Promise<Source> {
  const { path, header, noun, query, select } = records;
  requireFewColumns(path, header.length);
  const texts = (places: number[]): string[] =>
    places.map((place, i) => `coalesce(record[${i + 1}], '') AS raw${place}`);
  const all = header.map((_, place) => place);
  return {
    path,
    header: header.map((name) => name.trim().normalize()),
    sample: records.sample ??
      await query<string[]>(
        `SELECT ${texts(all)} FROM (${await select(all)} LIMIT ${SAMPLE_ROWS})`,
      ),
    groupsByPoints: "never",
    notes: [],
    async load(places) {
      await query(
        `CREATE OR REPLACE TABLE cells AS
         SELECT ${texts(places)}, record IS NOT NULL AS is_data FROM (${await select(places)})`,
      );
    },
    locate: (rowid) => Promise.resolve(`${noun} ${rowid + 1}`),
  };
}
