// What the registry holds for each model, and what a run tells it.
import type * as v from "valibot";
import type { CodeReference } from "../base/mod.ts";
import type { RowSettings, SeriesSettings, VisitSettings } from "../features/mod.ts";
import type { TargetSettings, Task } from "../targets/mod.ts";
import type { ControlOptions, Input, ModelChoice, ModelOverrides } from "./choice.ts";
import type { Learner, NetworkLearner } from "./learner.ts";
import type { Encoder } from "./networks/encoders/encoder.ts";

/**
 * A model's part in the comparison: `trees` and `linear` models are what ships today, `row` and `bag` are the networks
 * without events and without their order, and an `encoder` reads events in order. Its `twin` is
 * the permuted control: the same model without the order. A `baseline` knows nothing, and takes no
 * part in findings. An `ensemble` may read anything, and so takes part only in `ship`. A `rule`
 * is one number that needs no model, and the `incumbent` is the scores of `--baseline`.
 */
export type Role =
  | "trees"
  | "linear"
  | "row"
  | "bag"
  | "encoder"
  | "twin"
  | "baseline"
  | "ensemble"
  | "rule"
  | "incumbent";

/** The views, from the least to the most. */
export const VIEW_NAMES: View[] = ["row", "what", "when", "order"];

/** How much of a log a model can see. Each view holds the one before it. */
export type View = "row" | "what" | "when" | "order";

/** The settings of a run that shape its models. */
export interface ModelSettings extends ControlOptions {
  task: Task;
  /** The target, if its outcome can recur in each horizon. */
  repeating?: TargetSettings;
  /** The value that says what an entity is worth. */
  worth?: string;
  length?: number;
  width?: number;
  /**
   * Given at every effort but `course`. A model then sizes from these whatever the user left open.
   * At `course`, `epochs`, `length` and `width` are always given.
   */
  sizes?: Sizes;
  /** Whether the data is readings, which every model then reads as a series. */
  readings?: boolean;
  /** How a series is binned. */
  series?: SeriesSettings;
  /** How events are grouped into visits. */
  visits?: VisitSettings;
}

/** How much there is to learn from. */
export interface Sizes {
  examples: number;
  entities: number;
  /** The events in the examples' histories, each counted once. */
  events: number;
  /** The number of events that 95% of the histories stay within. */
  history: number;
  /** For a time to event: how many independent durations the examples are worth. */
  durations?: number;
  /** Whether a cut-off censors them. */
  censored?: boolean;
}

/** Settings that a search may try in place of a model's defaults. The user's own are kept. */
export interface Draw {
  architecture?: Record<string, unknown>;
  control?: ControlOptions;
  width?: number;
  length?: number;
}

/** The values to choose among for each setting of a {@linkcode Draw}. */
export interface SearchSpace {
  architecture?: Record<string, unknown[]>;
  control?: { [Name in keyof ControlOptions]?: ControlOptions[Name][] };
  width?: number[];
  length?: number[];
}

/** One model in the registry. A custom encoder becomes an entry of the same shape. */
export interface ModelEntry {
  /** What it is, in a line for help and reports. */
  about: string;
  role: Role;
  view: View;
  /** Its rough share of a run's time, so that long jobs start first. */
  cost: number;
  /** Checks its `architecture` and fills in the defaults. Without it, the model takes none. */
  parameters?: v.GenericSchema<object, Record<string, unknown>>;
  /** Parameters that suit data of these sizes better than those defaults. */
  suited?(sizes: Sizes): Record<string, unknown>;
  /** What a search tries, on data of these sizes. */
  search?(sizes: Sizes): SearchSpace;
  /** What it reads of events. */
  input: Input;
  /** What it reads of a series, if that is something else. */
  seriesInput?: Input;
  /** Whether no step of its output depends on a later one, so that examples can share a pass. */
  causal?: boolean;
  /** The most steps that it reads unless the user gives a `length`. */
  mostSteps?: number;
  /** Whether its size is set by its parameters alone, and not by `width`. */
  fixedWidth?: boolean;
  /** Defaults of its training, which the user's settings override. */
  training?: object;
  /** A network's code. It is loaded when it is used, so that help can list the registry quickly. */
  encoder?: (() => Promise<Encoder<never>>) | CodeReference;
  /** A network's multiply-adds in one forward pass: for each step it reads, and for each example. */
  multiplies?(
    learner: NetworkLearner,
    input: { steps: number; channels: number },
  ): { step: number; example: number };
  /** What takes the place of the above when the model is sized from the data. */
  sized?: Partial<ModelEntry>;
  /** Its learner, or the ensemble that it stands for. */
  /** The members of a blend that seldom add much to the others, which a hasty fit may leave out. */
  extras?: string[];
  build(building: Building): Learner | Exclude<ModelChoice, string>;
}

/** What an entry's `build` is given. */
export interface Building {
  /** The entry's name in the registry. */
  model: string;
  entry: ModelEntry;
  /** The model as the user gave it. */
  given: ModelOverrides & { name: string };
  /** Its architecture, checked. */
  parameters?: Record<string, unknown>;
  /** The run's settings under the model's own. `series` is given only if the data is binned. */
  settings: ModelSettings;
  /** What it reads of this data. */
  input: Input;
  /** The row that goes with that input. */
  row: RowSettings;
}
