import { defined, InputError, lookUp } from "../../base/mod.ts";
import { builtIn, isEnsemble, type Learner, SERIES_MODELS } from "../../models/mod.ts";
import type { SeriesSettings, Task, VisitSettings } from "../../splits/mod.ts";
import { ensembleOf, stackRecipe } from "./ensembles.ts";
import type { ControlOptions, ModelChoice } from "./model_choice.ts";
import { networkOf } from "./networks.ts";
import { readsSeries } from "./reach.ts";
import { ridgeOf } from "./ridge.ts";
import { treesOf } from "./trees.ts";

/**
 * A model's part in the comparison: `trees` are what ships today, `row` and `bag` are the networks
 * without events and without their order, and an `encoder` reads events in order. Its `twin` is
 * the same model without the order. A `baseline` knows nothing, and takes no part in findings. An
 * `ensemble` is a blend or a stack, which may read anything, and so takes part only in `ship`.
 */
export type Role = "trees" | "row" | "bag" | "encoder" | "twin" | "baseline" | "ensemble";

/** One entry in a bake-off. */
export interface Model {
  /** Its name in tables. */
  name: string;
  /** Its part in the comparison. */
  role: Role;
  /** What is trained. */
  learner: Learner;
  /** Its rough share of a run's time, so that long jobs start first. */
  cost: number;
  /** Its place on the ladder, if it is one of a learner's grains. */
  rung?: { learner: string; grain: string };
}

/** The settings of a run that shape its models. */
export interface ModelSettings extends ControlOptions {
  task: Task;
  epochs: number;
  length: number;
  width: number;
  /** Whether the data is readings, which every model then reads as a series. */
  readings?: boolean;
  /** How a series is binned. */
  series?: SeriesSettings;
  /** How events are grouped into visits. */
  visits?: VisitSettings;
}

/** The settings that a run gets unless it says otherwise. */
export interface Defaults extends Pick<ModelSettings, "epochs" | "length" | "width"> {
  models: string[];
  trainRows: number;
}

/** The defaults for one kind of task, on events or on `readings`. */
export function defaultsFor(task: Task, { readings = false } = {}): Defaults {
  if (readings) {
    const models = ["linear", "gbt", ...SERIES_MODELS];
    return { models, epochs: 60, length: 16, width: 16, trainRows: 100_000 };
  }
  if (task.wait) {
    const models = ["constant", "linear", "gbt", "gbt-wide", "static", "bag", "gru"];
    return { models, epochs: 40, length: 64, width: 32, trainRows: 30_000 };
  }
  const models = ["gbt", "gbt-wide", "static", "bag", "cnn", "gru", "transformer"];
  return { models, epochs: 20, length: 16, width: 16, trainRows: 8000 };
}

/** Each built-in model's role and cost. */
export const CATALOGUE: Record<string, [Role, number]> = {
  gbt: ["trees", 1],
  "gbt-wide": ["trees", 4],
  "gbt-leafwise": ["trees", 4],
  "gbt-symmetric": ["trees", 4],
  ridge: ["row", 1],
  constant: ["baseline", 1],
  linear: ["row", 1],
  static: ["row", 2],
  bag: ["bag", 4],
  cnn: ["encoder", 9],
  gru: ["encoder", 16],
  transformer: ["encoder", 30],
  "tfidf-gru": ["encoder", 16],
  "series-mlp": ["encoder", 15],
  "series-cnn": ["encoder", 20],
  "series-rescnn": ["encoder", 200],
  stack: ["ensemble", 500],
};

/** The model that a choice stands for. */
export function modelOf(choice: ModelChoice, run: ModelSettings): Model {
  const given = typeof choice === "string" ? { model: choice } : choice;
  const memberOf = (member: ModelChoice): Model => modelOf(member, run);
  if ("members" in given || "levels" in given) return ensembleOf(given, memberOf);
  if ("model" in given && given.model === "stack") return memberOf(stackRecipe(given, run));
  const own = "encoder" in given;
  const encoder = own ? given.encoder : given.model;
  const name = own ? given.name : given.name ?? given.model;
  const [role, cost] = own
    ? [given.role ?? "encoder", given.role ? 4 : 30]
    : lookUp(CATALOGUE, given.model, "model");
  const architecture = own ? undefined : given.architecture;

  const { grain, control = {} } = given;
  const binned = run.readings || grain !== undefined ||
    SERIES_MODELS.includes(encoder as string);
  const series = binned ? { ...run.series, ...defined({ grain }) } : undefined;
  if (role === "trees" || encoder === "ridge") {
    if (Object.keys(control).length > 0) {
      const what = role === "trees" ? "trees" : "solved exactly";
      throw new InputError(`Cannot give ${name} a control: it is ${what}. Give it an architecture`);
    }
    if (role !== "trees") return { name, role, cost, learner: ridgeOf({ series, architecture }) };
    return { name, role, cost, learner: treesOf(encoder as string, { series, architecture }) };
  }
  const readsEvents = role === "bag" || role === "encoder";
  // Options are checked now, not on a worker, and filled in, so that a saved fit keeps its defaults.
  const whole = own ? undefined : builtIn(given.model, architecture).architecture;
  const settings = { ...run, ...defined(control), series, architecture: whole, readsEvents };
  return { name, role, cost, learner: networkOf(encoder, settings) };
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
      rung: { learner: name, grain: String(grain) },
    }));
  });
}

/** What the twin of a model is called. */
export function twinName(name: string): string {
  return `${name} twin`;
}

/** The twin of each encoder among these models. */
export function twinsOf(models: Model[]): Model[] {
  return models.flatMap(({ name, role, learner, cost }): Model[] =>
    role === "encoder" && learner.kind === "network"
      ? [{ name: twinName(name), role: "twin", learner: { ...learner, twin: true }, cost }]
      : []
  );
}
