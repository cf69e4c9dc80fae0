// The fits that a blend or a stack is made of, as jobs that any worker can run.
import { type Matrix, splitSeed } from "../base/mod.ts";
import type { Examples } from "../splits/mod.ts";
import { type BlendLearner, blends } from "./blend.ts";
import { boostedTrees, type TreesLearner } from "./boosted_trees.ts";
import { loadHead } from "./heads/mod.ts";
import type { Fitting, LearnerKind } from "./learner_kind.ts";
import { type NetworkLearner, networks } from "./network.ts";
import { type RidgeLearner, ridges } from "./ridge.ts";
import { type StackLearner, stacks } from "./stack.ts";

/** Something that can be trained, as plain settings. */
export type Learner = NetworkLearner | TreesLearner | RidgeLearner | BlendLearner | StackLearner;

/** A learner inside another. */
export interface Member {
  /** Its name in tables. It also splits the seed, so a member's place in a list changes nothing. */
  name: string;
  /** What is trained. */
  learner: Learner;
}

/**
 * Members to train on the same examples, whose rows are then built once. They share the head's
 * state, which puts all their logits on one scale.
 */
export interface MemberJob extends Pick<Fitting, "training" | "heldOut" | "headState" | "seed"> {
  members: Member[];
  /** Examples to give logits for. */
  scored?: Examples;
}

/** What one member learned, and its logits for the job's `scored` examples. */
export interface MemberFit {
  state: unknown;
  logits?: Matrix;
}

/** Runs a job somewhere. The result follows from the job alone. */
export type Runner = (job: MemberJob) => Promise<MemberFit[]>;

/** The code behind a learner. Blends and stacks call it in turn, so the table is built on use. */
export function kindOf({ kind }: Learner): LearnerKind<Learner, unknown> {
  const kinds: Record<Learner["kind"], LearnerKind<Learner, unknown>> = {
    network: networks,
    trees: boostedTrees,
    ridge: ridges,
    blend: blends,
    stack: stacks,
  };
  return kinds[kind];
}

/** Whether a learner is made of others, and so has jobs to hand out. */
export function isEnsemble(learner: Learner): learner is BlendLearner | StackLearner {
  return learner.kind === "blend" || learner.kind === "stack";
}

/** Runs a job here. A member's own jobs go to `run`. */
export async function fitMembers(
  { members, scored, ...job }: MemberJob,
  { run = inTurn(), onProgress }: Partial<Pick<Fitting, "run" | "onProgress">> = {},
): Promise<MemberFit[]> {
  const { data, task } = job.training;
  const head = await loadHead(task);
  const outputs = head.width(job.headState);
  const fits: MemberFit[] = [];
  for (const { name, learner } of members) {
    const kind = kindOf(learner);
    const seed = splitSeed(job.seed, name) >>> 0;
    const state = await kind.fit(learner, { ...job, head, seed, run, onProgress, member: true });
    const logits = scored && await kind.logits(learner, state, { data, examples: scored, outputs });
    fits.push({ state, logits });
  }
  return fits;
}

/** A runner on this thread: one job at a time, so that one job's inputs are in memory. */
export function inTurn(): Runner {
  let last: Promise<MemberFit[]> = Promise.resolve([]);
  // Inputs are remembered for as long as their examples live, which a copy makes brief.
  const brief = ({ training, heldOut, scored, ...job }: MemberJob): MemberJob => ({
    ...job,
    training: { ...training, examples: { ...training.examples } },
    heldOut: heldOut && { ...heldOut },
    scored: scored && { ...scored },
  });
  return (job) => last = last.then(() => fitMembers(brief(job)));
}
