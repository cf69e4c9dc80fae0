import { basename } from "node:path";
import { counted, InputError, lookUp, mixText, takeRows } from "../base/mod.ts";
import { type Dataset, type LabelKind, type Labels, seenBefore } from "../events/mod.ts";
import {
  type EntityTable,
  idNames,
  keyColumns,
  loadEntityTable,
  requireAgreement,
  rowTimes,
  sortedRows,
  withoutUnknownIds,
} from "./entity_rows.ts";
import { type LabelColumn, labelColumn } from "./label_column.ts";
import type { ReadOptions } from "./read_log.ts";
import { byName, columnName, noteLeftOut } from "./source.ts";
import { BLANK } from "./spellings.ts";
import { cellError, type Table, withFile } from "./table.ts";
import { textColumn } from "./text_column.ts";

/** Names for the labels' time beside the name of the log's time. */
const AS_OF = ["as_of", "cut_off"];
const KINDS = Object.fromEntries(
  (["amount", "binary", "class", "continuous", "count", "ordinal"] as const).map((
    kind,
  ) => [kind, kind]),
);

/** The data with the labels that the options name, if they name any. */
export async function withLabels(data: Dataset, options: ReadOptions): Promise<Dataset> {
  if (options.labels === undefined) {
    const misplaced = (["group", "kinds"] as const).find((name) => options[name] !== undefined);
    if (!misplaced) return data;
    throw new InputError(`Cannot use --${misplaced}: it is about --labels. Give that file`);
  }
  const { log, reading } = data;
  const expected = idNames(data);
  const format = { ...options, hints: { ...options.hints, ...reading?.hints }, expected };
  return await withFile(options.labels, format, async (file) => {
    const { id, time } = keyColumns(file, { data, others: AS_OF });
    const group = options.group === undefined ? undefined : columnName(file, options.group);
    const others = [...new Set(file.header)].filter((name) => name && name !== id);
    const written = others.filter((name) => !time.includes(name) && name !== group);
    const responses = written.toSorted(byName);
    const table = await withoutUnknownIds(await loadEntityTable(file, { id, others, log }));
    const times = await rowTimes(table, time);
    const asked = askedKinds(table, { responses, kinds: options.kinds ?? {} });
    const columns: LabelColumn[] = [];
    for (const name of responses) columns.push(await labelColumn(table, name, asked.get(name)));
    const complaint = times
      ? "has other labels for the same time on an earlier line. Keep one of the two"
      : "has other labels on an earlier line. Keep one row for each entity, or date the rows in " +
        "a column named as the log's time column";
    await requireAgreement(table, { times, columns, complaint });

    const rows = usableRows(table, { data, times });
    const values = new Float32Array(rows.length * columns.length);
    columns.forEach(({ data }, c) =>
      rows.forEach((row, i) => values[i * columns.length + c] = data[row])
    );
    const labels: Labels = {
      entities: takeRows(table.entities, rows),
      times: times && takeRows(times, rows),
      responses,
      written,
      kinds: columns.map(({ kind }) => kind),
      values: { rows: rows.length, columns: columns.length, data: values },
      group: group === undefined ? undefined : await groupOf(table, group),
    };
    const unlisted = log.ids.length - new Set(labels.entities).size;
    if (unlisted > 0) {
      file.notes.push(
        `Left out ${counted(unlisted, "id")} of the log with no row in ${basename(file.path)}.`,
      );
    }
    return { ...data, labels, notes: [...data.notes, ...file.notes] };
  });
}

function askedKinds(
  table: Table,
  { responses, kinds }: { responses: string[]; kinds: Record<string, string> },
): Map<string, LabelKind["kind"]> {
  return new Map(
    Object.entries(kinds).map(([given, kind]) => {
      const name = columnName(table, given);
      if (responses.includes(name)) return [name, lookUp(KINDS, kind, "kind of label")];
      throw new InputError(`Cannot use --kinds for "${name}": it is not a response. Leave it out`);
    }),
  );
}

/** The rows with a history to read, each moment once, by entity and then by time. */
function usableRows(
  table: EntityTable,
  { data, times }: { data: Dataset; times?: Float64Array },
): Int32Array {
  const { entities } = table;
  const { order, firsts } = sortedRows(entities, times);
  const distinct = order.filter((row, i) => row === firsts[i]);
  const rows = distinct.filter((row) => !times || seenBefore(data, entities[row], times[row]));
  if (rows.length === 0) {
    throw new InputError(
      `Cannot read ${table.path}: no row has any history before its time. Check its times`,
    );
  }
  noteLeftOut(table, entities.length - distinct.length, "repeating an earlier row");
  noteLeftOut(table, distinct.length - rows.length, "with no history before its time");
  return rows;
}

/** An entity in two groups would be on both sides of a fold, so it is refused. */
async function groupOf(table: EntityTable, column: string): Promise<Labels["group"]> {
  const { names, codes } = await textColumn(table, column, { tellBlanks: false });
  const complaint = "cannot be this id's group. Give every row of an id the same group";
  const row = codes.indexOf(names.indexOf(BLANK));
  if (row >= 0) throw await cellError(table, { column, row }, complaint);
  await requireAgreement(table, { columns: [{ data: codes }], column, complaint });
  const keys = table.log.keys.slice();
  table.entities.forEach((entity, row) => keys[entity] = mixText(0, names[codes[row]]));
  return { name: column, keys };
}
