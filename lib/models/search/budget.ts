// What a model can afford: how much of the data, how many rounds, how many folds.
import type { Training } from "../../targets/mod.ts";
import { KINDS } from "../kinds.ts";
import type { Learner } from "../learner.ts";
import { searchFits } from "./halving.ts";

/** One model's part of an effort, on one split. */
export interface Budget {
  work: number;
  spare: number;
  /** How many settings it tries. */
  candidates: number;
  /** The most seeds that a blend of the best averages a network over. */
  copies: number;
  /** How many times the chosen one is trained again. */
  refits: number;
  /** Whether a blend of the best tries its extra members, and trains again, only if that is spare work. */
  hasty?: boolean;
}

/** What a budget buys. */
export interface Allowance {
  /** The share of the training examples. */
  share: number;
  /** The most rounds. */
  rounds: number;
  /** The part of that share on which a search starts. */
  first: number;
  /** How many folds it can be validated on. */
  folds: number;
}

/** A fit whose data was cut may still take this many times its usual rounds. */
const OVERRUN = 2;

/** The work of one fit on all of the training examples. */
export function workOf(learner: Learner, training: Training): number {
  const total = (members: { learner: Learner }[]): number =>
    members.reduce((sum, member) => sum + workOf(member.learner, training), 0);
  if (learner.kind === "blend") return total(learner.members);
  if (learner.kind === "stack") return learner.outer * learner.inner * total(learner.levels[0]);
  const { setUp, round, rounds } = KINDS[learner.kind].rounds!.work(learner, training);
  return setUp + round * rounds;
}

/** The budget of each of these learners. All get the same, and what one cannot use goes to the rest. */
export function sharedOut(
  budget: Budget,
  { learners, training }: { learners: Learner[]; training: Training },
): Budget {
  const spare = budget.spare / learners.length;
  if (budget.work === Infinity) return { ...budget, spare };
  const fits = searchFits(budget.candidates) + budget.refits;
  const needs = learners.map((learner) => fits * workOf(learner, training)).sort((a, b) => a - b);
  let [left, others] = [budget.work, needs.length];
  for (; others > 1 && needs.at(-others)! * others < left; others--) left -= needs.at(-others)!;
  return { ...budget, spare, work: left / others };
}

/** What a learner can afford. More data comes before more folds. */
export function allowanceOf(learner: Learner, training: Training, budget: Budget): Allowance {
  const { work, spare, candidates, refits } = budget;
  if (work === Infinity) return { share: 1, rounds: Infinity, first: 1, folds: 1 };
  const whole = workOf(learner, training);
  const affords = work / (searchFits(candidates) + refits) / whole;
  const usualRounds = KINDS[learner.kind].rounds?.work(learner, training).rounds ?? Infinity;
  const share = rounded(affords);
  const spareFits = spare / (share * whole);
  return {
    share,
    rounds: Math.ceil(OVERRUN * usualRounds * Math.max(1, affords)),
    first: rounded(Math.max(1, spareFits / 4) / candidates),
    folds: 1 + Math.floor(spareFits / Math.min(candidates, 2)),
  };
}

/** A share of at most 1, in steps of the root of 2, so that models can reuse each other's rows. */
function rounded(share: number): number {
  return Math.min(1, 2 ** (Math.round(2 * Math.log2(share)) / 2));
}
