// A blend: several learners trained on the same examples, and averaged.
import { columnOf, countBelow, indices, type Matrix } from "../../base/mod.ts";
import { trainingShare } from "../../splits/mod.ts";
import { mean } from "../../stats/mod.ts";
import type { BlendLearner } from "../learner.ts";
import type { LearnerKind } from "../learner_kind.ts";
import { weightedCauses } from "./causes.ts";
import { meanLogits, weightedLogits } from "./logits.ts";

/** What a blend learned. */
export interface BlendState {
  /** What each member learned. */
  states: unknown[];
  /**
   * For ranks, evenly spaced quantiles of the training logits: `[member][output]`. A rank is taken
   * among these, so a score never depends on who else is scored.
   */
  quantiles?: Float32Array[][];
}

const QUANTILES = 257;

/** Trains and scores blends. */
export const blends: LearnerKind<BlendLearner, BlendState> = {
  async fit({ members, by }, { training, heldOut, headState, seed, run, onProgress }) {
    const scored = by === "rank" ? training.examples : undefined;
    const shares = members.map(() => 0);
    const fits = await Promise.all(members.map(async (member, m) => {
      const report = (share: number): void => {
        shares[m] = share;
        onProgress?.(mean(shares));
      };
      const job = { members: [member], heldOut, scored, headState, seed };
      const [fit] = await run({ ...job, training: trainingShare(training, member.share) }, report);
      report(1);
      return fit;
    }));
    const states = fits.map(({ state }) => state);
    return { states, quantiles: scored && fits.map(({ logits }) => quantilesOf(logits!)) };
  },

  async logits({ members, shift }, { states, quantiles }, query) {
    const found: Matrix[] = [];
    for (const [m, { learner }] of members.entries()) {
      found.push(await query.logitsOf(learner, states[m], query));
    }
    if (quantiles) return meanOfRanks(found, quantiles);
    const weights = members.flatMap(({ weight }) => weight ?? []);
    return weights.length > 0 ? weightedLogits(found, { weights, shift }) : meanLogits(found);
  },

  causes: ({ members }, { states }, query) =>
    weightedCauses(
      members.map(({ learner, weight = 1 / members.length }, m) => ({
        learner,
        weight,
        state: states[m],
      })),
      query,
    ),
};

/** For each output, the quantiles of its logits. */
export function quantilesOf(logits: Matrix): Float32Array[] {
  const { rows, columns } = logits;
  return Array.from(indices(columns), (column) => {
    const sorted = columnOf(logits, column).sort();
    return new Float32Array(QUANTILES)
      .map((_, q) => valueAt(sorted, q * (rows - 1) / (QUANTILES - 1)));
  });
}

/**
 * The members' mean rank, turned back into a logit by the mean of their quantiles so that the head
 * can link it. What lies beyond a member's training range is added on, which keeps extremes apart.
 */
export function meanOfRanks(logits: Matrix[], quantiles: Float32Array[][]): Matrix {
  const { columns } = logits[0];
  const data = logits[0].data.map((_, cell) => {
    const column = cell % columns;
    let [rank, sum] = [0, 0];
    logits.forEach(({ data }, m) => {
      const known = quantiles[m][column];
      const inside = Math.min(Math.max(data[cell], known[0]), known.at(-1)!);
      rank += rankOf(known, inside);
      sum += data[cell] - inside;
    });
    for (const member of quantiles) sum += valueAt(member[column], rank / logits.length);
    return sum / logits.length;
  });
  return { ...logits[0], data };
}

/** The value at a fractional place among sorted values. */
function valueAt(sorted: Float32Array, place: number): number {
  const below = Math.floor(place);
  return sorted[below] + (place - below) * (sorted[Math.ceil(place)] - sorted[below]);
}

/** The fractional place of a value within the range of sorted values; the middle one of a tie. */
function rankOf(sorted: Float32Array, value: number): number {
  const first = countBelow(sorted, value);
  if (sorted[first] === value) return (first + sorted.lastIndexOf(value)) / 2;
  return first - (sorted[first] - value) / (sorted[first] - sorted[first - 1]);
}
