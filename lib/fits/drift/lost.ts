// Inputs that the fit reads, and that a later export has lost though it still has their columns.
import { attributeRow } from "../../events/mod.ts";
import type { Change } from "./changes.ts";
import type { Histories } from "./histories.ts";
import type { InputSummary } from "./input_summary.ts";
import { FEWEST } from "./sizes.ts";

/** A rare column may be empty by chance, unless the export has about as many entities as the fit's. */
const AS_MANY = 0.9;
/** A few entities may get their first row of attributes late. */
const MOST_LATE = 0.9;

/** The values and the attributes that are empty throughout, and attributes that hold only later. */
export function lostInputs(
  before: InputSummary,
  { now, isRead }: { now: Histories; isRead(attribute: string): boolean },
): Change[] {
  const { log, attributes } = now.data;
  const facts = attributes?.columns.filter(({ name }) => isRead(name)) ?? [];
  const values = log.values.filter((_, column) => before.values[column]?.level.count >= FEWEST);
  const columns = now.all.length >= Math.max(FEWEST, AS_MANY * before.entities)
    ? [...values, ...facts]
    : [];
  const empty = columns.filter(({ data }) => data.every(Number.isNaN)).map(({ name }) => (
    { name, found: `"${name}" is empty`, remedy: "Export it as for training, or fit again" }
  ));
  if (!attributes || facts.length === 0) return empty;

  const { offsets } = attributes.rows;
  const listed = now.all.filter(({ entity }) => offsets[entity] < offsets[entity + 1]);
  const late = listed.filter(({ entity, time }) => attributeRow(attributes, entity, time) < 0);
  if (late.length < FEWEST || late.length <= MOST_LATE * listed.length) return empty;
  return [...empty, {
    name: "attributes",
    found: "the rows of --attributes hold only from after the time of scoring",
    remedy: "Give the rows that held then, or remove a column that only dates the export",
  }];
}
