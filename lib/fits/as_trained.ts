import { counted, firstFew, InputError } from "../base/mod.ts";
import {
  type AttributeColumn,
  attributeRow,
  type Dataset,
  type Reading,
  type TextColumn,
  typeCounts,
} from "../events/mod.ts";
import { nameKey, reorderParts } from "../read/mod.ts";
import { asKnown, type Known, knownSpellings, renamed, withColumns } from "./known_spellings.ts";
import { expectDataset } from "./options.ts";
import { type DataShape, expectModel, shapeOf, type TrainedModel } from "./trained_model.ts";

/** Data made ready for a model, with notes on the spellings that were changed for it. */
type Matched = Dataset & { respelled?: string[] };
type KnownAttribute = Known & Pick<AttributeColumn, "kind">;

/**
 * The data with its columns in the order, and its values in the spelling, that a model was trained
 * on. Refuses data of another kind.
 */
export function asTrained(data: Dataset, model: TrainedModel): Matched {
  expectModel(model);
  expectDataset(data);
  const { shape: trained, reading } = model;
  const ordered = inOrderOf(trained.values, data.log.values);
  const given = data.log.fields && inOrderOf(trained.fields ?? [], data.log.fields);
  const [from, to] = [data.reading, reading].map((read) => [read?.event ?? []].flat());
  expectShape(trained, shapeOf({ ...data, log: { ...data.log, values: ordered, fields: given } }));
  const values = ordered.map((value, v) => ({ ...value, name: trained.values[v] }));
  const log = { ...reorderParts(data.log, { from, to }), values };

  const respelled: string[] = [];
  const asSeen = <Column extends TextColumn>(column: Column, known: Known): Column => {
    const names = knownSpellings(column.names, known);
    const changes = column.names.flatMap((name, i) =>
      name === names[i] ? [] : `${JSON.stringify(name)} as ${JSON.stringify(names[i])}`
    );
    const what = known.name.replace(/^the /, "");
    if (changes.length > 0) {
      respelled.push(`Read ${what} as the fit spells them: ${firstFew(changes)}.`);
    }
    return renamed(column, names);
  };
  const types = log.types && asSeen(log.types, {
    name: "the event types",
    values: model.typesSeen ?? [],
    composed: to.length > 1,
  });
  const fields = given?.map((field, f) => {
    const name = trained.fields![f];
    const values = model.fieldsSeen?.[f] ?? [];
    return asSeen({ ...field, name }, { name: `the values of ${name}`, values });
  });
  const learned = attributesOf(model);
  const attributes = data.attributes && {
    ...data.attributes,
    columns: data.attributes.columns.map((column, _, all) => {
      const known = learned.get(column.name.toLowerCase());
      if (known) return asKnown(column, known);
      const alike = learned.values().find(({ name }) =>
        nameKey(name) === nameKey(column.name) && !all.some((other) => other.name === name)
      );
      return alike ? asKnown({ ...column, name: alike.name }, alike) : column;
    }),
  };
  return { ...data, log: withColumns(log, { types, fields }), attributes, respelled };
}

/** Columns in the order of these names, which may differ from theirs by case and spacing. */
function inOrderOf<Column extends { name: string }>(names: string[], columns: Column[]): Column[] {
  const keys = names.map(nameKey);
  const place = ({ name }: Column): number =>
    names.includes(name) ? names.indexOf(name) : keys.indexOf(nameKey(name));
  return columns.toSorted((a, b) => place(a) - place(b));
}

/** The options that read a later export as the model's data was: a category stays a category. */
export function readingOf(model: TrainedModel): Reading | undefined {
  const categories = [...attributesOf(model).values()]
    .flatMap(({ name, kind }) => kind === "category" ? name : []);
  return model.reading && categories.length > 0 ? { ...model.reading, categories } : model.reading;
}

/** What any member of a model learned of each attribute, by its name in lower case. */
export function attributesOf({ fit }: TrainedModel): Map<string, KnownAttribute> {
  const found = new Map<string, KnownAttribute>();
  const visit = (part: unknown): void => {
    if (typeof part !== "object" || part === null || ArrayBuffer.isView(part)) return;
    if (!("categories" in part && "gaps" in part)) return Object.values(part).forEach(visit);
    const { name, kind, categories } = part as unknown as AttributeColumn;
    const earlier = found.get(name.toLowerCase())?.values ?? [];
    found.set(name.toLowerCase(), {
      name,
      kind,
      values: [...new Set([...earlier, ...categories])],
    });
  };
  visit(fit.state);
  return found;
}

/** Notes on the event types, fields' values and categories, as of `time`, that the model does not know. */
export function newValues(
  model: TrainedModel,
  { data: { log, attributes, respelled = [] }, time }: { data: Matched; time: number },
): string[] {
  const notes = [...respelled];
  const types = model.typesSeen && unknownAmong(typeCounts(log, time), model.typesSeen);
  if (types) {
    notes.push(
      `The fit never saw the type of ${counted(types.count, "event")} (${types.share}): ` +
        `${types.listed}. If types were renamed, spell them as before or fit again.`,
    );
  }
  model.fieldsSeen?.forEach((seen, f) => {
    const field = log.fields?.[f];
    const fresh = unknownAmong(typeCounts({ ...log, types: field }, time), seen);
    if (!fresh) return;
    notes.push(
      `The fit never saw the ${field!.name} of ${
        counted(fresh.count, "event")
      } (${fresh.share}): ` +
        `${fresh.listed}. If values were renamed, spell them as before or fit again.`,
    );
  });
  const learned = attributesOf(model);
  for (const { name, categories, data } of attributes?.columns ?? []) {
    if (categories.length === 0) continue;
    const holders = new Int32Array(categories.length);
    for (let entity = 0; entity < log.ids.length; entity++) {
      const code = data[attributeRow(attributes!, entity, time)];
      if (code >= 0) holders[code]++;
    }
    const counts = new Map(
      categories.flatMap((text, code) => holders[code] ? [[text, holders[code]]] : []),
    );
    const known = learned.get(name.toLowerCase());
    const fresh = known && unknownAmong(counts, known.values);
    if (!fresh) continue;
    notes.push(
      `The ${name} of ${
        counted(fresh.count, "id")
      } (${fresh.share}) is new to the fit, or was too ` +
        `rare to learn from: ${fresh.listed}.`,
    );
  }
  return notes;
}

/** How much of `counts` is not `known`, and the commonest such names. */
function unknownAmong(
  counts: Map<string, number>,
  known: string[],
): { count: number; share: string; listed: string } | undefined {
  const seen = new Set(known);
  const fresh = [...counts].filter(([name]) => !seen.has(name)).sort(([, a], [, b]) => b - a);
  if (fresh.length === 0) return undefined;
  const [count, total] = [fresh, [...counts]].map((all) => all.reduce((sum, [, n]) => sum + n, 0));
  const share = `${Number((100 * count / total).toPrecision(2))}%`;
  return { count, share, listed: firstFew(fresh.map(([name]) => JSON.stringify(name))) };
}

function expectShape(trained: DataShape, given: DataShape): void {
  const aspects: ((shape: DataShape) => string)[] = [
    ({ company }) => company ? "a company's three files" : "one log file",
    ({ clock }) => clock === "calendar" ? "dates as times" : "plain numbers as times",
    ({ types }) => types ? "event types" : "no event types",
    ({ fields = [] }) => fields.length > 0 ? `the fields ${fields.join(", ")}` : "no fields",
    ({ values }) => values.length > 0 ? `the values ${values.join(", ")}` : "no values",
  ];
  const differs = aspects.find((words) => nameKey(words(trained)) !== nameKey(words(given)));
  if (!differs) return;
  const option = trained.clock === given.clock ? "" : ", give its --time-format";
  throw new InputError(
    `Cannot score this data: the model was trained with ${differs(trained)}, and is given ` +
      `${differs(given)}. Score data of the same kind${option}, or fit again`,
  );
}
