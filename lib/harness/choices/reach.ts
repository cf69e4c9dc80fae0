// Which of a run's settings reach its models, so that no note or report speaks of one that did not.
import { joined, optionName } from "../../base/mod.ts";
import type { Dataset } from "../../events/mod.ts";
import { isEnsemble, type Learner } from "../../models/mod.ts";
import { CONTROL } from "./model_choice.ts";
import type { Settings } from "../options.ts";

/** The single learners that a learner is made of, at any depth. */
export function partsOf(learner: Learner): Learner[] {
  if (!isEnsemble(learner)) return [learner];
  const members = learner.kind === "blend" ? learner.members : learner.levels.flat();
  return members.flatMap((member) => partsOf(member.learner));
}

/** The kinds of row and sequence that a learner makes of the data. */
function inputsOf(learner: Learner): string[] {
  if (learner.kind === "blend") return learner.members.flatMap((one) => inputsOf(one.learner));
  if (learner.kind !== "stack") {
    const sequence = learner.kind === "network" ? learner.sequence : undefined;
    return [learner.row.kind, ...sequence ? [sequence.kind] : []];
  }
  // A later level's row is the logits of the level before, but it keeps its sequence.
  return learner.levels.flatMap((members, level) =>
    members.flatMap((one) => inputsOf(one.learner)).filter((kind) => level === 0 || kind !== "bins")
  );
}

function reads(...kinds: string[]): (learner: Learner) => boolean {
  return (learner) => inputsOf(learner).some((kind) => kinds.includes(kind));
}

/** Whether a learner reads binned series, as a sequence or flattened into its row. */
export const readsSeries = reads("series", "bins");

/** How many of the latest events these learners read, if any of them cuts a history short so. */
export function lengthRead(learners: Learner[], length: number): number | undefined {
  return learners.some(reads("events", "history")) ? length : undefined;
}

function hasWidth(learner: Learner): boolean {
  return learner.kind === "network" &&
    (typeof learner.encoder !== "string" || !/^(constant|linear|series-)/.test(learner.encoder));
}

function stopsEarly(learner: Learner): boolean {
  if (learner.kind === "blend") return learner.members.some((one) => stopsEarly(one.learner));
  return learner.kind === "stack" ||
    (learner.kind === "network" && Boolean(learner.control.validation));
}

/** Settings that only some models use: what such a model does, and the test for it. */
const USES: [settings: string[], does: string, test: (learner: Learner) => boolean][] = [
  [["grains", "statistics", "lookBack", "attributeChannels"], "reads a series", readsSeries],
  [["visit", "success", "visitGap", "visitCounters"], "reads visits", reads("visits")],
  [["length"], "reads the latest events or visits", reads("events", "history", "visits")],
  [
    Object.keys(CONTROL),
    "is a network",
    (learner) => partsOf(learner).some(({ kind }) => kind === "network"),
  ],
  [["width"], "has a width to set", (learner) => partsOf(learner).some(hasWidth)],
  [["patience"], "holds out a --validation share", stopsEarly],
];

/** A note for each group of options that were given, and that none of these learners uses. */
export function unusedOptions(
  learners: Learner[],
  { data, given }: { data: Dataset; given: Settings },
): string[] {
  const asked: Record<string, unknown> = { ...data.reading, ...given };
  return USES.flatMap(([settings, does, test]) => {
    const unused = learners.some(test) ? [] : settings.filter((name) => asked[name] !== undefined);
    if (unused.length === 0) return [];
    for (const name of unused) asked[name] = undefined;
    return `No model here ${does}, so none uses ${joined(unused.map(optionName), "or")}.`;
  });
}
