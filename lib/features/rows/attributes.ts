// The part of the row that comes from a table of attributes.
import { InputError } from "../../base/mod.ts";
import {
  type AttributeColumn,
  attributeRows,
  type Attributes,
  type Dataset,
  DAY,
} from "../../events/mod.ts";
import type { Examples } from "../../targets/mod.ts";
import type { Feature, Rows } from "../representation.ts";

/** Only this many of an attribute's commonest categories get a column. */
const MOST_CATEGORIES = 32;
/** A category of fewer training entities gets none, or a model would memorise them. */
const FEWEST_ENTITIES = 5;

/** What the row learns of one attribute. */
export interface AttributeState {
  name: string;
  kind: AttributeColumn["kind"];
  /** The categories that get a column, commonest first. */
  categories: string[];
  /** Whether it had gaps in training, and so gets a flag for "missing". */
  gaps: boolean;
}

/** Gives any attribute as it stood at each example's time. A date becomes the days since it. */
export function attributeReader(
  attributes: Attributes,
  examples: Examples,
): (column: AttributeColumn) => Float64Array {
  const [rows, { times }] = [attributeRows(attributes, examples), examples];
  return ({ kind, data }) => {
    const values = new Float64Array(rows.length);
    for (let i = 0; i < rows.length; i++) {
      const value = rows[i] < 0 ? NaN : data[rows[i]];
      values[i] = kind === "date" ? (times[i] - value) / DAY : value;
    }
    return values;
  };
}

/**
 * Learns from the training examples which columns each attribute gets. One that none of them has
 * gets none, or the later rows that settle its kind would shape the model.
 */
export function learnAttributes(attributes: Attributes, examples: Examples): AttributeState[] {
  const valuesOf = attributeReader(attributes, examples);
  return attributes.columns.flatMap((column) => {
    const { name, kind } = column;
    const values = valuesOf(column);
    if (values.every(Number.isNaN)) return [];
    const holders = new Int32Array(column.categories.length);
    const lastHolder = new Int32Array(holders.length).fill(-1);
    for (let i = 0; kind === "category" && i < values.length; i++) {
      if (Number.isNaN(values[i])) continue;
      if (lastHolder[values[i]] !== examples.entities[i]) holders[values[i]]++;
      lastHolder[values[i]] = examples.entities[i];
    }
    const categories = column.categories.map((text, code) => ({ text, count: holders[code] }))
      .filter(({ count }) => count >= FEWEST_ENTITIES)
      .sort((a, b) => b.count - a.count)
      .slice(0, MOST_CATEGORIES)
      .map(({ text }) => text);
    return { name, kind, categories, gaps: values.includes(NaN) };
  });
}

/** Writes the attributes that were learned into `rows`, from the column `first` on. */
export function fillAttributes(
  rows: Rows,
  { data: { attributes }, examples, learned, first = 0 }: {
    data: Dataset;
    examples: Examples;
    learned: AttributeState[];
    first?: number;
  },
): void {
  if (learned.length === 0) return;
  if (!attributes) {
    throw new InputError(
      "Cannot score without attributes: the model was trained with " +
        `${learned.map(({ name }) => name).join(", ")}. Give their file with --attributes`,
    );
  }
  const valuesOf = attributeReader(attributes, examples);
  for (const state of learned) {
    const column = columnFor(state, attributes);
    const width = featuresOf(state).length;
    // A file whose categories all happen to be numbers was read as numbers.
    const places = new Map(state.categories.map((text, place) => [
      column.kind === "category" ? column.categories.indexOf(text) : Number(text),
      place,
    ]));
    const values = valuesOf(column);
    for (let r = 0, at = first; r < values.length; r++, at += rows.columns) {
      const value = values[r];
      const missing = Number.isNaN(value);
      if (state.kind !== "category") rows.data[at] = value;
      else if (!missing && places.has(value)) rows.data[at + places.get(value)!] = 1;
      if (state.gaps) rows.data[at + width - 1] = Number(missing);
    }
    first += width;
  }
}

/** The columns that an attribute gets. */
export function featuresOf({ name, kind, categories, gaps }: AttributeState): Feature[] {
  const flag = (what: string, more: Omit<Required<Feature>["attribute"], "name">): Feature => ({
    name: `attribute ${name} ${what}`,
    kind: "flag",
    attribute: { name, ...more },
  });
  const present: Feature[] = kind === "category"
    ? categories.map((text) => flag(`is ${text}`, { equals: text }))
    : [{ name: `attribute ${name}`, kind: "skewed", attribute: { name, date: kind === "date" } }];
  return gaps ? [...present, flag("missing", { gap: true })] : present;
}

function columnFor({ name, kind }: AttributeState, { columns }: Attributes): AttributeColumn {
  const column = columns.find((other) => other.name.toLowerCase() === name.toLowerCase());
  if (!column) {
    throw new InputError(
      `Cannot score without the attribute "${name}": the model was trained with it, and ` +
        `--attributes has ${columns.map((other) => other.name).join(", ")}. Add that column`,
    );
  }
  const fits = column.kind === kind || (kind === "category" && column.kind === "number");
  if (fits || column.data.every(Number.isNaN)) return column;
  throw new InputError(
    `Cannot score with the attribute "${name}": it was a ${kind} in training, and is a ` +
      `${column.kind} in --attributes. Export it as it was`,
  );
}
