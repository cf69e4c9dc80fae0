// Holding rows out. The rows of one entity or group always fall on one side.
import { indices, InputError, mix, splitSeed } from "../base/mod.ts";
import type { Dataset, EventLog } from "../events/mod.ts";
import { ascendingOrder } from "../stats/mod.ts";
import { type Examples, takeExamples, type Training } from "../targets/mod.ts";

/** The rows to train on, and the rows held out. */
export type Parts = [Int32Array, Int32Array];

function partition(rows: Int32Array, isHeld: (row: number) => boolean): Parts {
  const [kept, held] = [new Int32Array(rows.length), new Int32Array(rows.length)];
  let count = 0;
  for (let i = 0; i < rows.length; i++) {
    if (isHeld(rows[i])) held[count++] = rows[i];
    else kept[i - count] = rows[i];
  }
  return [kept.slice(0, rows.length - count), held.slice(0, count)];
}

/** A random 32-bit number for each example, which follows from its entity's id alone. */
export function entityDraws(
  { entities }: Examples,
  { log, seed }: { log: EventLog; seed: number },
): Uint32Array {
  return Uint32Array.from(entities, (entity) => mix(seed, log.keys[entity]));
}

/** What folds and the bootstrap draw for each example: its group if there are groups, else its entity. */
export function unitKeys({ log, labels }: Dataset, { entities }: Examples): Uint32Array {
  const keys = labels?.group?.keys ?? log.keys;
  return Uint32Array.from(entities, (entity) => keys[entity]);
}

/** Each fold's parts of `rows`. Rows with one key share a fold, and folds differ by at most one key. */
export function dealFolds(
  keys: Uint32Array,
  { folds, rows = indices(keys.length), seed = 0, strata }: {
    folds: number;
    rows?: Int32Array;
    seed?: number;
    strata?: Map<number, number>;
  },
): Parts[] {
  const draw = splitSeed(seed, "folds");
  const distinct = [...new Set(rows.values().map((row) => keys[row]))];
  if (distinct.length < folds) {
    throw new InputError(
      `Cannot make ${folds} folds of ${distinct.length} entities or groups. Give fewer --folds`,
    );
  }
  // Stratum by stratum, and at random within each.
  const turns = distinct.map((key) => (strata?.get(key) ?? -1) * 2 ** 32 + mix(draw, key));
  const order = ascendingOrder(new Float64Array(turns));
  const foldOf = new Map(Array.from(order, (i, place) => [distinct[i], place % folds]));
  const dealt = keys.map((key) => foldOf.get(key)!);
  return Array.from(indices(folds), (fold) => partition(rows, (row) => dealt[row] === fold));
}

/** Holds out about a `share` of the entities. */
export function holdOut(
  { data: { log }, examples }: Training,
  { share, seed }: { share: number; seed: number },
): Parts {
  if (!(share > 0 && share < 1)) {
    throw new InputError(
      `Cannot stop early: the share held out must be between 0 and 1, not ${share}`,
    );
  }
  const draws = entityDraws(examples, { log, seed: splitSeed(seed, "held out") });
  return partition(indices(draws.length), (row) => draws[row] < share * 2 ** 32);
}

/** The examples to train on, and those held out if a share is asked for. */
export function withHeldOut(
  whole: Training,
  { share, seed }: { share?: number; seed: number },
): { training: Training; heldOut?: Training } {
  if (!share) return { training: whole };
  const [training, heldOut] = holdOut(whole, { share, seed })
    .map((rows) => ({ ...whole, examples: takeExamples(whole.examples, rows) }));
  if (training.examples.labels.rows > 1 && heldOut.examples.labels.rows > 0) {
    return { training, heldOut };
  }
  throw new InputError(
    `Cannot use --validation ${share}: there are too few training entities to hold that share out. ` +
      "Give another share, or leave it out",
  );
}
