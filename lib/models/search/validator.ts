// Trains learners on validation folds and judges them there. It is given no test example.
import { type Matrix, stacked } from "../../base/mod.ts";
import { cached } from "../../features/mod.ts";
import { shareOf, trainingShare, type ValidationFold } from "../../splits/mod.ts";
import type { Training } from "../../targets/mod.ts";
import { type Head, loadHead } from "../heads/mod.ts";
import { KINDS } from "../kinds.ts";
import type { Learner } from "../learner.ts";
import type { Runner } from "../learner_kind.ts";

/** A learner after one or more folds. */
export interface Validated {
  /** What it learned on each fold. */
  states: unknown[];
  /** Its logits for the held-out examples, fold after fold. */
  logits: Matrix;
  /** Their labels. */
  labels: Matrix;
  loss: number;
}

/** Which examples a learner is validated on. */
export interface Extent {
  /** How many of the folds, from the first. */
  folds: number;
  /** The share of each fold's training examples. */
  share: number;
  /** The share of its held-out examples. Default: all. */
  heldShare?: number;
}

/** Validates learners under one head, so that their logits are on one scale. */
export interface Validator {
  validate(learner: Learner, extent: Extent): Promise<Validated>;
  objective(labels: Matrix): ReturnType<Head["objective"]>;
  /** The head's main metric, unless these labels leave it undefined. */
  metric(heldOut: Pick<Validated, "logits" | "labels">): number | undefined;
}

/** A validator that trains nothing twice. */
export async function validatorOf(
  training: Training,
  { folds, run, seed, sized }: {
    folds: ValidationFold[];
    run: Runner;
    seed: number;
    sized?: boolean;
  },
): Promise<Validator> {
  const head = await loadHead(training.task);
  const headState = head.learn(training, { balanced: false, sized });
  const objective: Validator["objective"] = (labels) => head.objective(labels, headState);
  const done = new Map<string, Promise<{ state: unknown; logits: Matrix; labels: Matrix }>>();

  async function onFold(learner: Learner, fold: number, { share, heldShare = 1 }: Extent) {
    const scored = shareOf(folds[fold].heldOut, { log: training.data.log, share: heldShare });
    const stops = KINDS[learner.kind].rounds?.most(learner) !== undefined;
    const [{ state, logits }] = await run({
      members: [{ name: `fold ${fold + 1}`, learner }],
      training: trainingShare(folds[fold].training, share),
      heldOut: stops ? scored : undefined,
      ...{ scored, headState, seed },
    });
    return { state, logits: logits!, labels: scored.labels };
  }

  return {
    objective,
    metric({ logits, labels }) {
      const value = head.metrics[0].prepare(labels, head.link(logits, headState))();
      return Number.isFinite(value) ? Number(value.toPrecision(5)) : undefined;
    },
    async validate(learner, extent) {
      const fits = await Promise.all(Array.from({ length: extent.folds }, (_, fold) => {
        const key = JSON.stringify([learner, fold, extent.share, extent.heldShare ?? 1]);
        return cached(done, key, () => onFold(learner, fold, extent));
      }));
      const [logits, labels] = [fits.map((f) => f.logits), fits.map((f) => f.labels)].map(stacked);
      const loss = objective(labels).loss(logits.data);
      return {
        states: fits.map(({ state }) => state),
        logits,
        labels,
        loss: Number.isNaN(loss) ? Infinity : loss,
      };
    },
  };
}
