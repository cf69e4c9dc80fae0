import { basename } from "node:path";
import { counted, InputError, whole } from "../base/mod.ts";
import { type Database, literal } from "./database.ts";
import { asNative, asText } from "./parquet_source.ts";
import { type Part, placesOf, requireFewColumns, type Source } from "./source.ts";

/** How many rows a message looks through for an example. */
const SAMPLE_ROWS = 100;
/** Events are numbered in 32 bits. */
const MOST_ROWS = 2_000_000_000;

/** One source from the files of a table. Their columns are matched by name. */
export function joinParts(db: Database, files: Part[], path: string): Source {
  const parts = files.filter(({ header }) => header.length > 0).map((part) => {
    const names = part.header.map((name) => name.trim().normalize());
    const keys = [...part.keys ?? []].filter(([key]) =>
      placesOf({ header: names }, key).length === 0
    );
    const header = [...names, ...keys.map(([key]) => key)];
    requireFewColumns(part.path, header.length);
    const cellAt = (at: number) =>
      at < names.length ? `c${at}` : literal(keys[at - names.length][1]);
    const from = (wanted: number[]) => {
      const places = wanted.filter((at) => at < names.length);
      return part.select(places.length > 0 ? places : [0]);
    };
    return { ...part, header, cellAt, from, start: 0 };
  });
  const header = [...parts[0]?.header ?? []];
  for (const part of parts.slice(1)) {
    for (const name of part.header.filter(Boolean)) {
      if (placesOf(part, name).length > placesOf({ header }, name).length) header.push(name);
    }
  }
  requireFewColumns(path, header.length);

  /** Where a part has the column at `place`. Columns of one name are matched in order. */
  const placeIn = (part: Pick<Part, "header">, place: number): number | undefined => {
    if (part === parts[0] && place < part.header.length) return place;
    const inPart = placesOf(part, header[place]);
    return inPart[placesOf({ header }, header[place]).indexOf(place)] ?? inPart[0];
  };
  // A column keeps its type if it has the same one in every part.
  const types = header.map((_, place) => {
    const [type, ...others] = new Set(parts.map((part) => part.types?.[placeIn(part, place)!]));
    return others.length === 0 && type && asNative("", type) ? type : undefined;
  });
  const rows = parts.reduce((sum, part) => sum + part.rows, 0);
  if (rows > MOST_ROWS) {
    throw new InputError(
      `Cannot read ${path}: it has ${counted(rows, "row")} and the limit is ${whole(MOST_ROWS)}. ` +
        "Export a shorter period, or some of the entities",
    );
  }

  return {
    path,
    header,
    rows,
    async sample(width) {
      const [first] = parts;
      const places = first.header.slice(0, width).map((_, place) => place);
      const cells = places.map((at) =>
        `coalesce(${asText(first.cellAt(at), first.types?.[at])}, '')`
      );
      return first.query(`SELECT ${cells} FROM (${await first.from(places)}) LIMIT ${SAMPLE_ROWS}`);
    },
    groupsByPoints: (["often", "seldom"] as const)
      .find((how) => parts.some((part) => part.groupsByPoints === how)) ?? "never",
    natives: types.map((type, place) => type ? asNative(`v${place}`, type) : undefined),
    notes: parts.flatMap(({ notes }) => notes ?? []),
    async load(places) {
      const columns = places.map((place) => `v${place} ${types[place] ?? "VARCHAR"}`);
      await db.rows(`CREATE TABLE cells (${columns}, is_data BOOLEAN)`);
      let loaded = 0;
      for (const part of parts) {
        const inPart = places.map((place) => placeIn(part, place));
        const cells = inPart.map((at, i) => {
          if (at === undefined && part.sparse) return "NULL";
          if (at !== undefined) {
            return types[places[i]] ? part.cellAt(at) : asText(part.cellAt(at), part.types?.[at]);
          }
          throw new InputError(
            `Cannot read ${part.path}: it has no column "${header[places[i]]}", as other files ` +
              `of ${basename(path)} do. Name the columns alike, or leave the file out`,
          );
        });
        const from = await part.from([...new Set(inPart)].filter((at) => at !== undefined));
        const [[count]] = await part.query<[bigint]>(
          `INSERT INTO cells SELECT ${cells}, true FROM (${from})`,
        );
        part.start = loaded;
        loaded += Number(count);
      }
      const texts = new Map(places.map((place) => [place, asText(`v${place}`, types[place])]));
      return { rows: loaded, texts };
    },
    async locate(rowid) {
      const part = parts.findLast(({ start }) => start <= rowid)!;
      const where = await part.locate(rowid - part.start);
      return part.path === path ? where : `${where} of ${part.path}`;
    },
  };
}
