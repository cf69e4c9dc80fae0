// What a run says of its effort: what it will do, and then what it chose.
import { counted, joined, whole } from "../base/mod.ts";
import { type Choice, EFFORTS, type Tuned } from "../models/mod.ts";
import type { Validation } from "../splits/mod.ts";
import type { Training } from "../targets/mod.ts";
import type { Study } from "./resolve.ts";

/** What will be done with `who`, such as "each of 14 models". */
export function effortNote(
  { effort }: Pick<Study["settings"], "effort">,
  { who, on, training }: { who: string; on: Validation["on"]; training: Training },
): string {
  const { candidates } = EFFORTS[effort];
  const examples = counted(training.examples.labels.rows, "example");
  if (on === "nothing") {
    return `At ${effort} effort, ${who} keeps its defaults: ${examples} are too few to choose on.`;
  }
  const search = candidates > 1 ? `tries up to ${candidates} settings and ` : "";
  return `At ${effort} effort, ${who} ${search}stops early on ${on} of the training data, and ` +
    `learns from up to ${examples}.`;
}

/** Which members `auto` took, and where the budget bound. */
export function choiceNotes(choices: Choice[]): string[] {
  const taken = choices.flatMap(({ model, members }) => {
    const parts = members?.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight)
      .map(({ model, weight }) => weight < 1 ? `${model} (weight ${weight.toFixed(2)})` : model);
    return parts ? `${model} chose ${joined(parts)}.` : [];
  });
  const single = choices.flatMap((choice) => choice.members?.filter((m) => m.weight > 0) ?? choice);
  const cut = single.filter(({ bound }) => bound.length > 0).map((choice) => {
    const { model, bound, examples, rounds } = choice;
    const limits = { examples: `${whole(examples)} examples`, rounds: `${rounds} rounds` };
    return `${model} to ${joined(bound.map((what) => limits[what]))}`;
  });
  if (cut.length === 0) return taken;
  return [...taken, `The budget held ${joined(cut)}. A higher --effort gives more.`];
}

/** What a hasty fit left out, if anything. */
export function hasteNotes(model: string, skipped: Tuned["skipped"]): string[] {
  const { untried = [], notRefitted = [] } = skipped ?? {};
  const steps = [
    ...untried.length > 0 ? [`try ${joined(untried, "or")}`] : [],
    ...notRefitted.length > 0
      ? [`train ${joined(notRefitted)} again with the held-out entities`]
      : [],
  ];
  if (steps.length === 0) return [];
  return [`To save time, ${model} did not ${steps.join(", nor ")}. A higher --effort does.`];
}
