import { lookUp } from "../base/mod.ts";
import { BAR, type CodeReference, type Learner } from "../models/mod.ts";
import type { Task } from "../splits/mod.ts";
import { networkOf } from "./networks.ts";

/**
 * A model's part in the comparison: `trees` are what ships today, `row` and `bag` are the networks
 * without events and without their order, and an `encoder` reads events in order. Its `twin` is
 * the same model without the order. A `baseline` knows nothing, and takes no part in findings.
 */
export type Role = "trees" | "row" | "bag" | "encoder" | "twin" | "baseline";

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
}

/** A user's own encoder, which takes part under the run's settings like a built-in one. */
export interface OwnModel {
  /** Its name in tables. */
  name: string;
  /** Where workers find it. */
  encoder: CodeReference;
  /** Makes it a control: `row` is given no events, `bag` must ignore their order. Default `encoder`. */
  role?: "row" | "bag" | "encoder";
}

/** The settings of a run that shape its networks. */
export interface ModelSettings {
  task: Task;
  epochs: number;
  length: number;
  width: number;
}

/** The settings that a run gets unless it says otherwise. */
export interface Defaults extends Omit<ModelSettings, "task"> {
  models: string[];
  trainRows: number;
}

/** The defaults for one kind of task. */
export function defaultsFor(task: Task): Defaults {
  if (task.wait) {
    const models = ["constant", "linear", "gbt", "gbt-wide", "static", "bag", "gru"];
    return { models, epochs: 40, length: 64, width: 32, trainRows: 30_000 };
  }
  const models = ["gbt", "gbt-wide", "static", "bag", "cnn", "gru", "transformer"];
  return { models, epochs: 20, length: 16, width: 16, trainRows: 8000 };
}

/** The model that a name stands for. */
export function modelOf(given: string | OwnModel, settings: ModelSettings): Model {
  type Entry = Omit<Model, "name">;
  const network = (encoder: string | CodeReference, role: Role, cost: number): Entry => ({
    role,
    cost,
    learner: networkOf(encoder, { ...settings, readsEvents: role === "bag" || role === "encoder" }),
  });
  if (typeof given !== "string") {
    const { name, encoder, role = "encoder" } = given;
    return { name, ...network(encoder, role, role === "encoder" ? 30 : 4) };
  }

  const catalogue: Record<string, Entry> = {
    gbt: {
      role: "trees",
      cost: 1,
      learner: { kind: "trees", row: { kind: "row" }, ...BAR },
    },
    "gbt-wide": {
      role: "trees",
      cost: 4,
      learner: {
        kind: "trees",
        row: { kind: "wide" },
        trees: 300,
        depth: 2,
        rate: 0.1,
        l2: 100,
        featureShare: 0.3,
        rowShare: 0.8,
        stopping: { share: 0.2, patience: 20 },
      },
    },
    constant: network("constant", "baseline", 1),
    linear: network("linear", "row", 1),
    static: network("static", "row", 2),
    bag: network("bag", "bag", 4),
    cnn: network("cnn", "encoder", 9),
    gru: network("gru", "encoder", 16),
    transformer: network("transformer", "encoder", 30),
  };
  return { name: given, ...lookUp(catalogue, given, "model") };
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
