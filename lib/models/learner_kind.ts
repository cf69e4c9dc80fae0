import type { Matrix } from "../base/mod.ts";
import type { Dataset } from "../events/mod.ts";
import type { Examples, Labelled, Patch, Permutation, Training } from "../splits/mod.ts";
import type { Head } from "./heads/mod.ts";
import type { Runner } from "./members.ts";

/** Examples to predict for. */
export interface Query {
  /** The data that the examples point into. */
  data: Dataset;
  /** The examples. */
  examples: Examples;
  /** Given to score sequences with their order destroyed. */
  permutation?: Permutation;
  /** Given to score series with this part set to its training centre. */
  patch?: Patch;
}

/** What a kind of learner is given to fit. */
export interface Fitting {
  training: Training;
  /** Examples to stop early on, in place of a share of the training entities. */
  heldOut?: Labelled;
  head: Head;
  headState: unknown;
  /** Whether it is a member of a blend or a stack, whose head state is never balanced. */
  member?: boolean;
  seed: number;
  /** Runs the fits that a blend or a stack is made of. */
  run: Runner;
  /** Told the share of the work that is done. */
  onProgress?: (share: number) => void;
}

/** The code behind one `kind` of learner. `Settings` and `State` are both plain data. */
export interface LearnerKind<Settings, State> {
  /** Whether it learns best with the classes weighted alike. */
  balanced: boolean;
  fit(learner: Settings, fitting: Fitting): State | Promise<State>;
  logits(
    learner: Settings,
    state: State,
    query: Query & { outputs: number },
  ): Matrix | Promise<Matrix>;
  /** Given if fitting leaves the training examples' out-of-fold logits behind. */
  outOfFold?(state: State): Matrix;
}
