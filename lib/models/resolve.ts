// From the ways to name a model to its learner.
import * as v from "valibot";
import { checkSettings, defined, holding, joined, lookUp } from "../base/mod.ts";
import type { RowSettings } from "../features/mod.ts";
import {
  type BlendModel,
  type Input,
  type ModelChoice,
  nameOf,
  type OwnModel,
  type StackModel,
} from "./choice.ts";
import type { Draw, ModelEntry, ModelSettings, Role, View } from "./entry.ts";
import { isEnsemble, type Learner, type Member, partsOf, twinOf } from "./learner.ts";
import { sharesPasses } from "./networks/sizing.ts";
import { MODELS, ON_EVENTS } from "./registry.ts";

/** One entry in a bake-off. */
export interface Model {
  /** Its name in tables. */
  name: string;
  /** What it is, in a line. */
  about: string;
  role: Role;
  view: View;
  learner: Learner;
  /** Its rough share of a run's time, so that long jobs start first. */
  cost: number;
  /** Its place in a resolution sweep, if it is one of a learner's grains. */
  swept?: { learner: string; grain: string };
  /** As it was named, so that it can be built again for other sizes and settings. */
  choice: ModelChoice;
  search?: ModelEntry["search"];
  /** The members of a blend. */
  members?: Model[];
  extras?: ModelEntry["extras"];
  /** For a twin or its match: the name of its model. */
  twinOf?: string;
}

/** The view and the usual input of a custom encoder in each role. */
const CUSTOM: Record<Required<OwnModel>["role"], [View, Input]> = {
  row: ["row", "row"],
  bag: ["when", "events"],
  encoder: ["order", "events"],
};

function customEntry({ encoder: code, role = "encoder", causal, ...given }: OwnModel): ModelEntry {
  const encoder = typeof code === "function" ? holding(code, given.name) : code;
  const [view, usual] = CUSTOM[role];
  const { input = usual } = given;
  return {
    ...ON_EVENTS,
    ...{ about: "A custom encoder", role, view, encoder, causal, input },
    cost: role === "encoder" ? 30 : 4,
    parameters: given.architecture && v.looseObject({}),
    seriesInput: input === "events" ? "series" : input,
  };
}

/** The model that a choice stands for. A `draw` replaces defaults, never what the user gave. */
export function modelOf(choice: ModelChoice, run: ModelSettings, draw: Draw = {}): Model {
  const given = typeof choice === "string" ? { model: choice } : choice;
  if ("members" in given || "levels" in given) return ensembleOf(given, run);
  const [name, model] = [nameOf(given), "model" in given ? given.model : given.name];
  const listed = "model" in given ? lookUp(MODELS, model, "model") : customEntry(given);
  const entry = { ...listed, ...run.sizes && listed.sized };
  // Parameters are checked now, not on a worker, and filled in, so that a saved fit keeps them.
  const architecture = {
    ...run.sizes && entry.suited?.(run.sizes),
    ...draw.architecture,
    ...defined(given.architecture ?? {}),
  };
  const checked = checkSettings(entry.parameters ?? v.strictObject({}), architecture);

  const { grain, width, length, control = {} } = given;
  const asSeries = run.readings && !(entry.causal && sharesPasses(run));
  const binned = asSeries || grain !== undefined || ["series", "bins"].includes(entry.input);
  const series = binned ? { ...run.series, ...defined({ grain }) } : undefined;
  const input = binned ? entry.seriesInput ?? entry.input : entry.input;
  const built = entry.build({
    ...{ model, entry, input, row: rowOf(input, series) },
    given: { ...given, name },
    parameters: entry.parameters && checked,
    settings: {
      ...defined({ ...draw.control, width: draw.width, length: draw.length }),
      ...run,
      ...defined({ ...control, width, length }),
      series,
      visits: { ...run.visits, ...defined({ length }) },
    },
  });
  if (!("kind" in built)) {
    return { ...modelOf(built, run), about: entry.about, extras: entry.extras };
  }
  const { about, role, cost, search } = entry;
  // Flattened bins are positions, whatever reads them.
  const view = input === "bins" ? "order" : entry.view;
  return { name, about, role, view, cost, search, choice, learner: built };
}

function rowOf(input: Input, series: ModelSettings["series"]): RowSettings {
  if (input === "bins") return { kind: input, ...series };
  return {
    kind: (["wide", "what", "when", "order"] as const).find((kind) => kind === input) ?? "row",
  };
}

function ensembleOf(choice: BlendModel | StackModel, run: ModelSettings): Model {
  const lists = ("members" in choice ? [choice.members] : choice.levels)
    .map((list) => list.map((member) => modelOf(member, run)));
  const levels = lists.map(membersOf);
  const cost = lists[0].reduce((sum, model) => sum + model.cost, 0);
  const about = `A ${"members" in choice ? "blend" : "stack"} of ${
    joined(levels[0].map(({ name }) => name))
  }`;
  const model = {
    name: nameOf(choice),
    about,
    role: "ensemble",
    view: "order",
    cost,
    choice,
  } as const;
  if ("members" in choice) {
    const learner = { kind: "blend", members: levels[0], by: choice.by ?? "mean" } as const;
    return {
      ...model,
      learner,
      members: lists[0].map((member, m) => ({ ...member, ...levels[0][m] })),
    };
  }
  const { outer = 5, inner = 5, grouped = true } = choice;
  const learner = { kind: "stack", levels, outer, inner, grouped } as const;
  return { ...model, learner, cost: cost * outer * inner };
}

/** A model that is listed again gets a number, and with it a seed of its own. */
function membersOf(models: Model[]): Member[] {
  return models.map(({ name, learner }, place) => {
    const earlier = models.slice(0, place).filter((model) => model.name === name).length;
    return { name: earlier ? `${name} ${earlier + 1}` : name, learner };
  });
}

/** The kinds of row and sequence that a learner makes of the data. */
export function inputsRead(learner: Learner): string[] {
  return partsOf(learner).flatMap((part) => [
    part.row.kind,
    ..."sequence" in part && part.sequence ? [part.sequence.kind] : [],
  ]);
}

/** Whether a learner reads binned series, as a sequence or flattened into its row. */
export function readsSeries(learner: Learner): boolean {
  return inputsRead(learner).some((kind) => kind === "series" || kind === "bins");
}

/** A run's models. With several grains, one that reads a series and is not pinned runs on each. */
export function modelsOf(
  choices: ModelChoice[],
  run: ModelSettings & { grains?: (string | number)[] },
): Model[] {
  const { grains = [] } = run;
  return choices.flatMap((choice) => {
    const model = modelOf(choice, run);
    const given = typeof choice === "string" ? { model: choice } : choice;
    const { learner, name } = model;
    if ("members" in given || "levels" in given || isEnsemble(learner)) return [model];
    if (grains.length < 2 || given.grain !== undefined || !readsSeries(learner)) return [model];
    return grains.map((grain) => ({
      ...modelOf({ ...given, grain, name: `${name} @ ${grain}` }, run),
      swept: { learner: name, grain: String(grain) },
    }));
  });
}

/** What the twin of a model is called. */
export function twinName(name: string): string {
  return `${name} twin`;
}

/** What a model is called when it is trained on no more examples than its twin can afford. */
export function matchName(name: string): string {
  return `${name} on its twin's examples`;
}

/** Whether a model is the match of a twin. */
export function isMatch({ twinOf, view }: Model): boolean {
  return twinOf !== undefined && view === "order";
}

/**
 * The twin of each model that reads order. A twin needs a pass for each example, so it may afford
 * fewer. It is therefore followed by its match: the model itself on those examples.
 */
export function twinsOf(models: Model[]): Model[] {
  return models.filter(({ view, learner }) => view === "order" && twinOf(learner) !== learner)
    .flatMap(({ name, about, learner, cost, choice }): Model[] => {
      const control = { role: "twin", twinOf: name, about, cost, choice } as const;
      return [
        { ...control, name: twinName(name), view: "when", learner: twinOf(learner) },
        { ...control, name: matchName(name), view: "order", learner },
      ];
    });
}
