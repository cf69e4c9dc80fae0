// `auto`: the model or blend that does best on held-out training examples, calibrated there.
import { wantsArtifactLearner } from "../artifact_learner.ts";
import { weightedLogits } from "../ensembles/logits.ts";
import type { BlendLearner, Member } from "../learner.ts";
import type { Model } from "../resolve.ts";
import { allowanceOf, sharedOut, workOf } from "./budget.ts";
import { candidatesOf } from "./candidates.ts";
import { worthRefitting, worthTrying } from "./haste.ts";
import { tuneAmong, type Tuned, type Tuning } from "./tune.ts";
import type { Validated } from "./validator.ts";
import { blendWeights, calibration } from "./weights.ts";

/** The share of a blend that goes to its fits from validation. They cost nothing more to train. */
const EARLIER = 0.5;

/** Weighs a blend's members. Only those that earn a place at their defaults get a search. */
export async function tuneBlend(blend: Model, tuning: Tuning): Promise<Tuned> {
  const { training, validation, validator, settings } = tuning;
  const { models, folds: mostFolds } = worthTrying(blend, tuning);
  const budget = sharedOut(tuning.budget, { learners: models.map((m) => m.learner), training });
  const count = budget.candidates;
  const candidates = models.map((model) => candidatesOf(model, { settings, count }));
  const allowances = candidates.map(({ 0: { learner }, length }) =>
    allowanceOf(learner, training, { ...budget, candidates: length })
  );
  // Logits can be blended only if they are for the same examples.
  const folds = Math.min(mostFolds, ...allowances.map(({ folds }) => folds));
  const tuneAll = (searches: (member: number) => boolean) =>
    Promise.all(
      models.map((model, m) =>
        tuneAmong(searches(m) ? candidates[m] : candidates[m].slice(0, 1), model, {
          ...tuning,
          allowance: { ...allowances[m], folds },
        })
      ),
    );
  const weigh = (members: Tuned[]): number[] =>
    validation.folds.length === 0 ? members.map(() => 1 / members.length) : blendWeights(
      members.map(({ heldOut }) => heldOut!.logits),
      validator.objective(members[0].heldOut!.labels),
    );

  const early = weigh(await tuneAll(() => false));
  const tuned = await tuneAll((m) => early[m] > 0);
  const weights = weigh(tuned);
  const labels = tuned[0].heldOut?.labels;
  const logits = labels && weightedLogits(tuned.map(({ heldOut }) => heldOut!.logits), { weights });
  // A later period's base rate differs from the earlier one's, but the new fits learn from both.
  const onEntities = validation.on === "other entities";
  const { scale, shift } = logits
    ? calibration(logits, { objective: validator.objective(labels), level: onEntities })
    : { scale: 1, shift: undefined };

  const chosen = tuned.map((one, m) => ({
    ...one,
    name: models[m].name,
    weight: scale * weights[m],
  }))
    .filter((_, m) => weights[m] > 0);
  // The fits from validation did not weight censored durations.
  const reusable = onEntities && !wantsArtifactLearner(training);
  const again = reusable ? worthRefitting(chosen, tuning) : chosen;
  const own = reusable ? 1 - EARLIER : 1;
  const toTrain = chosen.filter((member) => again.includes(member))
    .map((member) => ({ ...member, weight: own * member.weight }));
  const fits = (reusable ? chosen : [])
    .flatMap((member) => foldFits(member, again.includes(member) ? EARLIER : 1));

  const heldOut = logits &&
    { logits: weightedLogits([logits], { weights: [scale], shift }), labels };
  return {
    learner: blendOf(chosen, tuning),
    share: 1,
    choice: {
      model: blend.name,
      tried: tuned.reduce((sum, { choice }) => sum + choice.tried, 0),
      settings: {},
      examples: Math.max(...chosen.map(({ choice }) => choice.examples)),
      loss: heldOut && Number(validator.objective(labels).loss(heldOut.logits.data).toPrecision(5)),
      metric: heldOut && validator.metric(heldOut),
      bound: [...new Set(chosen.flatMap(({ choice }) => choice.bound))],
      members: tuned.map(({ choice, heldOut }, m) => ({
        ...choice,
        metric: heldOut && validator.metric(heldOut),
        weight: Number(weights[m].toFixed(3)),
      })),
    },
    heldOut,
    blend: { toTrain: blendOf(toTrain, tuning), fits, shift },
    skipped: {
      untried: blend.members!.filter((model) => !models.includes(model)).map(({ name }) => name),
      notRefitted: chosen.filter((member) => !again.includes(member)).map(({ name }) => name),
    },
  };
}

/** A member's fits from validation, which take a `share` of its weight between them. */
function foldFits(
  { name, learner, weight, validated }: Required<Member> & { validated?: Validated },
  share: number,
): (Member & { state: unknown })[] {
  return validated!.states.map((state, fold, { length }) => (
    { name: `${name}, fold ${fold + 1}`, learner, weight: share * weight / length, state }
  ));
}

function blendOf(members: Required<Member>[], tuning: Tuning): BlendLearner {
  return { kind: "blend", by: "best", members: members.flatMap((one) => overSeeds(one, tuning)) };
}

/** A network differs much from seed to seed, so it is trained as often as the spare work allows. */
function overSeeds(
  { name, learner, weight, share }: Required<Member>,
  { training, budget: { spare, copies, refits } }: Tuning,
): Member[] {
  const affordable = copies > 1 && learner.kind === "network"
    ? 1 + Math.floor(spare / refits / (share * workOf(learner, training)))
    : 1;
  const length = Math.min(copies, affordable);
  return Array.from({ length }, (_, copy) => (
    { name: copy ? `${name}, seed ${copy + 1}` : name, learner, weight: weight / length, share }
  ));
}
