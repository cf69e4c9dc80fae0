// What can be trained, as plain settings. A saved fit holds them in this shape.
import type { CodeReference } from "../base/mod.ts";
import type { RowSettings, SequenceSettings } from "../features/mod.ts";
import type { TreeOptions } from "./trees/options.ts";

/** Something that can be trained. */
export type Learner = NetworkLearner | TreesLearner | RidgeLearner | BlendLearner | StackLearner;

/** An encoder and a head under the one trainer. */
export interface NetworkLearner {
  kind: "network";
  /** A built-in encoder's name, or where to find a custom one. */
  encoder: string | CodeReference;
  /** Whether it was sized from the data. A built-in encoder then has its entry's `sized` form. */
  sized?: boolean;
  /** The encoder's parameters. */
  architecture?: Record<string, unknown>;
  /** How many numbers describe one step. */
  width: number;
  row: RowSettings;
  /** The steps, unless the network reads only the row. */
  sequence?: SequenceSettings;
  /** Whether it is trained and scored with each sequence's contents permuted over its times. */
  twin?: boolean;
  /** Whether a duration has one beta, whatever the row. */
  sharedBeta?: boolean;
  control: Control;
}

/** How a network is trained. */
export interface Control {
  /** Passes over the training examples. */
  epochs: number;
  /** Whether `epochs` is only a limit: it stops early, on a share of its own if it is given none. */
  stopsEarly?: boolean;
  /** How many rounds make an epoch. The held-out loss is measured after each. Default 1. */
  roundsPerEpoch?: number;
  /** Examples a step, at most. */
  batchSize: number;
  /** Adam's learning rate. */
  rate: number;
  /** AdamW's decoupled weight decay. */
  weightDecay: number;
  /**
   * Half this times the squares of the weights outside `head/` joins the loss. Unlike the decay, it
   * competes with the gradient, so it holds weights down only where the data says little.
   */
  penalty?: number;
  /** With `cosine` the rate falls to zero along half a cosine wave. Otherwise it stays. */
  schedule?: "constant" | "cosine";
  /** Gradients are scaled down so that their joint length is at most this. */
  clip?: number;
  /** An epoch stops after this many examples, which are a fresh sample each time. */
  epochRows?: number;
  /** A small training set gets smaller batches, so that an epoch has this many steps. Default 15. */
  leastSteps?: number;
  /** The share of training entities that is held out to choose the epoch. */
  validation?: number;
  /** Stop after this many epochs without a lower held-out loss. */
  patience?: number;
  /**
   * Whether to average the weights over the late epochs. A `running` average is ready after any
   * round, so that stopping there and training for just so long give the same kind of weights.
   */
  averaging?: boolean | "running";
}

/** Gradient-boosted trees on a row. */
export interface TreesLearner extends TreeOptions {
  kind: "trees";
  row: RowSettings;
  /** Makes `trees` an upper limit: stop after `patience` rounds without a gain on this `share`. */
  stopping?: { share: number; patience: number };
  /** The share of the rate at which a duration's beta is learned. Default 1. */
  betaRate?: number;
}

/** A linear model on the standardised row, with a penalty on its weights. */
export interface RidgeLearner {
  kind: "ridge";
  row: RowSettings;
  /** The penalty, against the loss summed over the examples. Without it, `path` chooses one. */
  l2?: number;
  /** Whether the row is the prediction itself. The weights then serve only in an ensemble. */
  asIs?: boolean;
  /** Whether a duration has one beta, whatever the row. `l2` then counts an entity once. */
  sharedBeta?: boolean;
  /** Given to expand the row into terms, and solve under ever weaker penalties. */
  path?: {
    /** The penalty on absolute weights, as a multiple of that on half their squares. */
    l1: number;
    /** How many penalties are tried at most. Each is half the one before. */
    rounds: number;
    /** Whether the last of them is kept, with nothing held out. */
    exactly?: boolean;
  };
}

/** A learner inside another. */
export interface Member {
  /** Its name in tables. It also splits the seed, so a member's place in a list changes nothing. */
  name: string;
  learner: Learner;
  /** In a blend of the best: what its logits are multiplied by. */
  weight?: number;
  /** In a blend of the best: the share of the training examples that it can afford. */
  share?: number;
}

/** The mean of some learners. */
export interface BlendLearner {
  kind: "blend";
  members: Member[];
  /**
   * The `mean` of their logits; that of their `rank`s, in which a bold member counts no more than
   * a timid one; or the weights that were `best` on held-out examples.
   */
  by: "mean" | "rank" | "best";
  /** In a blend of the best: what its calibration adds to each logit. */
  shift?: number[];
}

/** How nested cross-validation splits the training examples. */
export interface Nesting {
  /** The folds that are predicted by fits that never saw them. Default 5. */
  outer: number;
  /** The fits for each of those, which stop early on a fold each and are averaged. Default 5. */
  inner: number;
  /** Whether an entity, or a group of the labels, stays in one fold. Default true. */
  grouped: boolean;
}

/** Levels of learners under one nested cross-validation. It predicts its last level's mean. */
export interface StackLearner extends Nesting {
  kind: "stack";
  /** Level 0 reads the data. In a later level, the row is the logits of the level before. */
  levels: Member[][];
}

/** A learner that is not made of others. */
export type SingleLearner = Exclude<Learner, BlendLearner | StackLearner>;

/** Whether a learner is made of others, and so has jobs to hand out. */
export function isEnsemble(learner: Learner): learner is BlendLearner | StackLearner {
  return "members" in learner || "levels" in learner;
}

/** The same learner, trained and scored without the order of events. One that has no twin is itself. */
export function twinOf(learner: Learner): Learner {
  if (isEnsemble(learner)) return learner;
  if (learner.kind === "network" && learner.sequence) return { ...learner, twin: true };
  return learner.row.kind === "order"
    ? { ...learner, row: { ...learner.row, permuted: true } }
    : learner;
}

/** The same learner, reading only the latest steps of a history beside the plain row. */
export function shortened(learner: Learner, steps: number): Learner {
  if (learner.kind === "stack") return learner;
  if (learner.kind === "blend") {
    const members = learner.members.map((one) => ({
      ...one,
      learner: shortened(one.learner, steps),
    }));
    return { ...learner, members };
  }
  const { row } = learner;
  if (row.kind === "what" || row.kind === "when" || row.kind === "order") {
    return { ...learner, row: { ...row, steps } };
  }
  if (learner.kind !== "network" || !learner.sequence || learner.sequence.kind === "series") {
    return learner;
  }
  return { ...learner, sequence: { ...learner.sequence, length: steps } };
}

/** The members of one level of a stack, as they are trained. */
export function membersAt({ levels }: StackLearner, level: number): Member[] {
  return level === 0 ? levels[0] : levels[level].map(readingLogits);
}

/** The same member, with the level before in place of its row. */
function readingLogits({ name, learner }: Member): Member {
  const changed: Learner = "members" in learner
    ? { ...learner, members: learner.members.map(readingLogits) }
    : "levels" in learner
    ? { ...learner, levels: learner.levels.with(0, learner.levels[0].map(readingLogits)) }
    : { ...learner, row: { kind: "given" } };
  return { name, learner: changed };
}

/** The learners that a learner is directly made of. */
export function childrenOf(learner: Learner): Learner[] {
  if (!isEnsemble(learner)) return [];
  const members = "members" in learner
    ? learner.members
    : learner.levels.flatMap((_, level) => membersAt(learner, level));
  return members.map((member) => member.learner);
}

/** The single learners that a learner is made of, at any depth. */
export function partsOf(learner: Learner): SingleLearner[] {
  return isEnsemble(learner) ? childrenOf(learner).flatMap(partsOf) : [learner];
}
