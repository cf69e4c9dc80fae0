// What `score` asks of new data, given what the fit remembers.
import { InputError } from "../../base/mod.ts";
import type { Dataset } from "../../events/mod.ts";
import { steadyEndOf } from "../../splits/mod.ts";
import type { Examples } from "../../targets/mod.ts";
import { attributesOf } from "../as_trained.ts";
import type { TrainedModel } from "../trained_model.ts";
import { attributeChanges, clockChanges, historyChanges, valueChanges } from "./changes.ts";
import { activityNotes, mixNotes, scoreNotes, valueNotes } from "./drift_notes.ts";
import { heldUpNotes } from "./held_up.ts";
import { historiesOf } from "./histories.ts";
import { lostInputs } from "./lost.ts";
import { readsOf } from "./reads.ts";

/** What is being scored. `time` is the instant as of which, unless each example has its own. */
export type Scored = { data: Dataset; examples: Examples; time?: number };

/** Refuses a change that makes the scores wrong, unless it is `accepted`. Gives notes on the rest. */
export function checkInputs(
  model: TrainedModel,
  { accepted = [], ...scored }: Scored & { accepted?: string[] | "all" },
): string[] {
  if (!model.inputs) return [];
  const now = historiesOf(scored.data, scored);
  if (now.all.length === 0) return [];
  const { back, values } = readsOf(model);
  const learned = attributesOf(model);
  const isRead = (name: string): boolean =>
    learned.has(name.toLowerCase()) || (values && name in (scored.data.profile?.numbers ?? {}));
  const before = {
    ...model.inputs,
    values: values ? model.inputs.values : [],
    attributes: model.inputs.attributes.filter(({ name }) => isRead(name)),
  };
  const clock = clockChanges(before, now);
  const changes = [
    ...clock,
    ...valueChanges(before, now),
    ...attributeChanges(before, now),
    ...lostInputs(before, { now, isRead }),
    ...clock.length > 0 ? [] : historyChanges(before, { now, back }),
  ];
  const refused = accepted === "all" ? [] : changes.filter(({ name }) => !accepted.includes(name));
  if (refused.length > 0) {
    const names = changes.map(({ name }) => name).join();
    const remedies = new Set(refused.map(({ remedy }) => remedy));
    throw new InputError(
      `Cannot score this data: ${refused.map(({ found }) => found).join("; ")}. ` +
        `${[...remedies].join(". ")}. To score it as it is, give --accept-drift ` +
        (/^[\w,]+$/.test(names) ? names : JSON.stringify(names)),
    );
  }
  return [
    ...changes.map(({ found }) => `Accepted with --accept-drift: ${found}.`),
    ...[valueNotes, mixNotes, activityNotes].flatMap((notes) => notes(before, now)),
  ];
}

/** Notes on the `scores` of so many `entities`, and on how the fit has held up by the time of scoring. */
export async function checkScores(
  model: TrainedModel,
  scored: Scored & { scores: Float32Array; entities: number; logEnd?: string | number },
): Promise<string[]> {
  if (!model.inputs) return [];
  const { data, time = Infinity, logEnd } = scored;
  return [
    ...scoreNotes(model.inputs, scored),
    ...await heldUpNotes(model, { data, end: Math.min(time, steadyEndOf(data, logEnd)) }),
  ];
}
