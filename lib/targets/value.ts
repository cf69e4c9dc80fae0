import { InputError, listChoices } from "../base/mod.ts";
import { type Dataset, historyEnd } from "../events/mod.ts";
import { momentsAt, OPEN_OCCURRENCES } from "./at.ts";
import { type Examples, examplesWhere } from "./examples.ts";
import { listedTarget, NOT_FOR_LISTS, taskOf } from "./listed.ts";
import { codesOf } from "./occurrences.ts";
import type { Target, TargetSettings } from "./target.ts";
import type { TargetData, TargetKind } from "./target_kind.ts";
import { whileOpen } from "./until.ts";

/** `value:COL`: the number on the occurrence's row, or else the first before the next occurrence. */
export const valueKind: TargetKind = {
  spellings: ["value:COLUMN"],
  refuses: [[NOT_FOR_LISTS, "each occurrence has its outcome. Leave it out"]],
  make: valueTarget,
};

function valueTarget(data: TargetData, settings: TargetSettings & { name: string }): Target {
  const { target, at, levels, scoring } = settings;
  if (at === undefined) {
    throw new InputError(`Cannot use --target ${target}: it needs an event. Name it with --at`);
  }
  const { log } = data;
  const { name, data: column } = valueColumn(data, settings.name);
  const moments = momentsAt(data, settings);
  const { entities, times } = moments;
  const isLast = (i: number, known = Infinity): boolean =>
    entities[i + 1] !== entities[i] || times[i + 1] >= known;
  const codes = codesOf(log, at, { mayLack: scoring });
  const isOpen = whileOpen(data, settings);
  /** The first row at an occurrence's time or, where a tiebreak orders them, its own. */
  const rowOf = (i: number): number => {
    let row = historyEnd(log, entities[i], times[i]);
    while (log.tiebreak && !codes.has(log.types!.codes[row])) row++;
    return row;
  };
  // The row of each outcome, or -1. None is before its occurrence, so none is in that history.
  const sources = entities.map((entity, i) => {
    if (!isOpen(entity, times[i])) return -1;
    const end = isLast(i) ? log.offsets[entity + 1] : rowOf(i + 1);
    let found = -1;
    for (let row = rowOf(i); row < end; row++) {
      if (Number.isNaN(column[row])) continue;
      if (codes.has(log.types!.codes[row])) return row;
      if (found < 0) found = row;
    }
    return found;
  });
  const isClosed = (i: number, known: number): boolean =>
    sources[i] >= 0 && log.times[sources[i]] < known;
  const open = (known: number): Examples =>
    examplesWhere(
      moments,
      (entity, time, i) =>
        time < known && isLast(i, known) && !isClosed(i, known) && isOpen(entity, known),
    );

  const values = Float32Array.from(sources.filter((row) => row >= 0), (row) => column[row]);
  if (!scoring && new Set(values).size < 2) {
    throw new InputError(
      `Cannot learn "${name}": it needs two different values at "${at}" events that have a ` +
        `history, and has ${new Set(values).size}. Check --at and --target`,
    );
  }
  const labels = { rows: values.length, columns: 1, data: values };
  const binary = values.every((value) => value === 0 || value === 1);
  const kind = levels !== undefined ? "ordinal" : binary ? "binary" : "continuous";
  const task = taskOf({ responses: [name], kinds: [{ kind }], values: labels }, settings);
  const outcome = `${name} at every "${at}" event`;
  const listed = listedTarget(data.inputs, {
    task: levels === undefined ? task : { ...task, kinds: undefined },
    examples: { ...examplesWhere(moments, (_, __, i) => isClosed(i, Infinity)), labels },
    outcome,
  });
  return {
    ...listed,
    // There is no window for silence to fill, and the newest occurrences are the ones to score.
    scoring: { ...OPEN_OCCURRENCES, outcome, at: open, end: "log" },
    notes: (sample) => [...listed.notes(sample), ...moments.notes],
  };
}

/** The value of this name, in any letter case. */
export function valueColumn({ log }: Dataset, name: string): Dataset["log"]["values"][number] {
  const column = log.values.find((value) => value.name.toLowerCase() === name.toLowerCase());
  if (column) return column;
  const names = log.values.map((value) => value.name);
  const known = names.length > 0 ? `the values are ${listChoices(name, names)}` : "none was read";
  throw new InputError(`Cannot find the value "${name}": ${known}. Add it to --values`);
}
