// What a hasty fit of `auto` leaves out. Each part adds little accuracy, so it is done only if it
// is cheap: small data gets all of them, and large data none.
import type { Member } from "../learner.ts";
import type { Model } from "../resolve.ts";
import { workOf } from "./budget.ts";
import type { Tuning } from "./tune.ts";

/** The shares of the spare work for one extra member, for all further folds, and for training again. */
const SHARES = { extra: 0.25, folds: 0.5, refit: 0.25 };
/** Further folds add little once this many examples have been held out. */
const ENOUGH_HELD = 5000;

/** The members of a blend that are worth trying, and the most folds to validate them on. */
export function worthTrying(
  { members = [], extras = [] }: Model,
  { training, validation, budget: { hasty, spare } }: Tuning,
): { models: Model[]; folds: number } {
  if (!hasty) return { models: members, folds: Infinity };
  const works = members.map(({ learner }) => workOf(learner, training));
  const held = validation.folds[0]?.heldOut.labels.rows ?? ENOUGH_HELD;
  const affordable = 1 + Math.floor(SHARES.folds * spare / works.reduce((a, b) => a + b));
  return {
    models: members.filter(({ name }, m) =>
      !extras.includes(name) || works[m] <= SHARES.extra * spare
    ),
    folds: Math.min(affordable, Math.ceil(ENOUGH_HELD / held)),
  };
}

/** The members that are worth training again with the held-out examples: the cheapest few. */
export function worthRefitting<T extends Member>(
  members: T[],
  { training, budget: { hasty, spare } }: Tuning,
): T[] {
  if (!hasty) return members;
  const work = new Map(members.map((member) => [member, workOf(member.learner, training)]));
  let left = SHARES.refit * spare;
  return members.toSorted((a, b) => work.get(a)! - work.get(b)!)
    .filter((member) => (left -= work.get(member)!) >= 0);
}
