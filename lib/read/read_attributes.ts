import { basename } from "node:path";
import { counted, defined, firstFew, indices, InputError, takeRows } from "../base/mod.ts";
import { type AttributeColumn, buildAttributes, type Dataset, isHistory } from "../events/mod.ts";
import { attributeColumn } from "./attribute_column.ts";
import {
  firstColumn,
  idColumn,
  loadEntityTable,
  requireAgreement,
  rowTimes,
} from "./entity_rows.ts";
import type { ReadOptions } from "./read_log.ts";
import { OBVIOUS } from "./roles.ts";
import { columnName, nameKey, type Source } from "./source.ts";
import { withFile } from "./table.ts";

const MOST_ATTRIBUTES = 200;
const VALID_FROM = ["valid_from", "dbt_valid_from", "effective_from", "effective_date", "as_of"];
/** In a dated table, these say when a row will stop holding, which is the future. */
const VALID_TO = /^((dbt)?(valid|effective)(to|until|till|through)|(is)?(current|latest)(flag)?)$/;

/** The data with the table of attributes that the options name, if they name one. */
export async function withAttributes(data: Dataset, options: ReadOptions): Promise<Dataset> {
  if (options.attributes === undefined) {
    if (options.validFrom === undefined) return data;
    throw new InputError("Cannot use --valid-from: it is a column of --attributes. Give that file");
  }
  const { log } = data;
  const hints = options.hints && { ...options.hints, ...options.hints.attributes };
  const ids = [options.id ?? [], ...OBVIOUS.id].flat();
  const { validFrom: earlierFrom = [], columns: wanted } = options.hints?.attributes ?? {};
  const starts = [earlierFrom, VALID_FROM].flat();
  const expected = [...ids, ...options.validFrom ? [options.validFrom] : starts];
  return await withFile(options.attributes, { ...options, hints, expected }, async (file) => {
    const { id, from, names } = chooseColumns(file, {
      ids,
      starts,
      wanted,
      validFrom: options.validFrom,
    });
    const time = from ? [from] : [];
    const table = await loadEntityTable(file, { id, others: [...time, ...names], log });
    const validFrom = await rowTimes(table, time);
    const columns: AttributeColumn[] = [];
    for (const name of names) columns.push(await attributeColumn(table, name));
    const complaint = from
      ? `has other values from the same ${from} on an earlier line. Keep one of the two`
      : "has other values on an earlier line. Keep one row for each entity, or name the " +
        "column that dates the rows with --valid-from";
    await requireAgreement(table, { times: validFrom, columns, complaint });

    const { entities, notes } = table;
    const rows = indices(entities.length).filter((row) => entities[row] >= 0);
    const attributes = buildAttributes(log, {
      entities: takeRows(entities, rows),
      validFrom: validFrom && takeRows(validFrom, rows),
      columns: columns.map((column) => ({ ...column, data: takeRows(column.data, rows) })),
    });
    const listed = columns.map(({ name, kind }) => `${name} (${kind})`).join(", ");
    const when = from ? `as of ${from}` : "undated";
    const { offsets } = attributes.rows;
    const absent = log.ids.filter((_, entity) => offsets[entity] === offsets[entity + 1]).length;
    notes.push(`Attributes of ${basename(file.path)}, by ${id}, ${when}: ${listed}.`);
    if (absent > 0) notes.push(`Attributes are missing for ${counted(absent, "id")} of the log.`);
    const dated = isHistory(attributes);
    if (from && !dated) {
      notes.push(
        `Few or no entities have a second row, so ${basename(file.path)} is not a history, and ` +
          `its attributes count as undated. Each row is still used only after its ${from}: if ` +
          "that is the time of the last update, remove the column, as it tells who was active.",
      );
    }
    const settled = { ...file.settled, ...defined({ validFrom: from }), columns: names };
    const reading = data.reading &&
      { ...data.reading, hints: { ...data.reading.hints, attributes: settled } };
    const all = [...data.notes, ...notes];
    return { ...data, attributes: { ...attributes, dated }, reading, notes: all };
  });
}

/** Likely names for the id and for the rows' dates, the given one, and an earlier export's columns. */
type Names = { ids: string[]; starts: string[]; validFrom?: string; wanted?: string[] };

/** Of a later export, the columns that the earlier one had. If it lacks one, all, so that scoring can list them. */
function asEarlier(
  { notes }: Source,
  { names, wanted }: { names: string[]; wanted?: string[] },
): string[] {
  const keys = new Set(wanted?.map(nameKey));
  if (!wanted || !keys.isSubsetOf(new Set(names.map(nameKey)))) return names;
  const added = names.filter((name) => !keys.has(nameKey(name)));
  if (added.length > 0) {
    notes.push(`Left out attributes that are new since the fit: ${firstFew(added)}.`);
  }
  return names.filter((name) => !added.includes(name));
}

function chooseColumns(
  file: Source,
  { ids, starts, validFrom, wanted }: Names,
): { id: string; from?: string; names: string[] } {
  const id = idColumn(file, ids);
  const from = validFrom === undefined ? firstColumn(file, starts) : columnName(file, validFrom);
  const others = [...new Set(file.header)].filter((name) => name && name !== id && name !== from);
  const ends = others.filter((name) => from && VALID_TO.test(nameKey(name)));
  if (ends.length > 0) {
    file.notes.push(`Left out of the attributes, as they tell the future: ${ends.join(", ")}.`);
  }
  const names = asEarlier(file, { names: others.filter((name) => !ends.includes(name)), wanted })
    .sort((a, b) => nameKey(a).localeCompare(nameKey(b), "en"));
  if (names.length > 0 && names.length <= MOST_ATTRIBUTES) return { id, from, names };
  throw new InputError(
    `Cannot read ${file.path}: it must have from 1 to ${MOST_ATTRIBUTES} columns of attributes, ` +
      `and has ${names.length}. Export the columns that you need`,
  );
}
