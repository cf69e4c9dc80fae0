import { indices, InputError, type Matrix, type Random, seededRandom } from "../../base/mod.ts";
import { Workspace } from "../../engine/mod.ts";
import { binColumns } from "./bins.ts";
import { finishTree, joinTrees, type Tree } from "./finish.ts";
import { checkShape, type Forest, leafValue, startScores } from "./forest.ts";
import { growTree } from "./grow.ts";
import { layOut } from "./histogram.ts";
import { type BoostOptions, settingsOf } from "./options.ts";
import { type Room, roomFor } from "./room.ts";

/**
 * Fits gradient-boosted trees: each takes a Newton step on the loss that the earlier ones left.
 * NaN in `features` is a missing value, and each split learns which way to send it. The order of
 * the columns changes no score, unless two columns are equal in every training row.
 */
export function boost(features: Matrix, options: BoostOptions): Forest {
  const settings = settingsOf(options);
  const { objective, validation } = options;
  const { outputs, start } = objective;
  checkShape(features, features.columns);
  if (validation) checkShape(validation.features, features.columns);
  if (start.length !== outputs || !start.every(Number.isFinite)) {
    throw new InputError(
      `Cannot grow trees: the objective must start at ${outputs} finite scores, not [${start}]`,
    );
  }

  const heap = new Workspace();
  try {
    const room = roomFor(binColumns(features), { heap, rows: features.rows, settings });
    const trees = growRounds(features, { objective, validation, room });
    return { outputs, start: [...start], ...joinTrees(trees, features.columns) };
  } finally {
    heap.close();
  }
}

function growRounds(
  features: Matrix,
  { objective, validation, room }: Pick<BoostOptions, "objective" | "validation"> & { room: Room },
): Tree[] {
  const { outputs, start } = objective;
  const { settings, columns, pairs, table } = room;
  const raw = startScores(start, features.rows);
  const gradient = new Float32Array(raw.length);
  const hessian = new Float32Array(raw.length);
  const heldOutRaw = startScores(start, validation?.features.rows ?? 0);
  const heldOutRows = indices(validation?.features.rows ?? 0);
  const trees: Tree[] = [];
  let best = { loss: Infinity, rounds: 1 };

  for (let round = 1; round <= settings.trees; round++) {
    objective.derivatives(raw, gradient, hessian);
    for (let output = 0; output < outputs; output++) {
      const random = seededRandom(settings.seed, "tree", round, output);
      const { taken, rest } = sample(features.rows, settings.rowShare, random);
      const rows = room.rows.subarray(0, taken.length);
      rows.set(taken);
      const chosen = sample(columns.length, settings.featureShare, random).taken;
      for (let i = 0; i < rows.length; i++) {
        pairs[2 * i] = gradient[rows[i] * outputs + output];
        pairs[2 * i + 1] = hessian[rows[i] * outputs + output];
      }
      const nodes = growTree(rows, layOut(Array.from(chosen, (c) => columns[c]), table), room);
      if (!Number.isFinite(nodes[0].sums.gradient + nodes[0].sums.hessian)) {
        throw new InputError(
          `Cannot grow trees: the loss's derivatives must be finite, but in round ${round} they ` +
            "are not. Check the labels, or lower the rate",
        );
      }
      const tree = finishTree(nodes, settings);
      trees.push(tree);

      // The tree's own rows are already sorted into leaves; the others must walk down it.
      nodes.forEach(({ from, sums, branch }, node) => {
        if (branch) return;
        const value = tree.value[node];
        for (let i = from; i < from + sums.count; i++) raw[rows[i] * outputs + output] += value;
      });
      const walk = ({ data, columns }: Matrix, rows: Int32Array, scores: Float32Array): void => {
        for (const row of rows) {
          scores[row * outputs + output] += leafValue(tree, 0, data, row * columns);
        }
      };
      walk(features, rest, raw);
      if (validation) walk(validation.features, heldOutRows, heldOutRaw);
    }
    if (validation) {
      const loss = validation.loss(heldOutRaw);
      if (Number.isNaN(loss)) {
        throw new InputError(
          `Cannot stop the trees early: the validation loss must be a number, but in round ${round} ` +
            "it is NaN. Check the validation labels",
        );
      }
      if (loss < best.loss) best = { loss, rounds: round };
      else if (round - best.rounds >= validation.patience) break;
    }
  }
  return validation ? trees.slice(0, best.rounds * outputs) : trees;
}

/** Draws `share` of the numbers below `count`, and at least one. Both parts are ascending. */
function sample(
  count: number,
  share: number,
  random: Random,
): Record<"taken" | "rest", Int32Array> {
  const taken = indices(Math.ceil(share * count));
  const rest = new Int32Array(count - taken.length);
  for (let i = 0, found = 0; rest.length > 0 && i < count; i++) {
    if (random.uniform() * (count - i) < taken.length - found) taken[found++] = i;
    else rest[i - found] = i;
  }
  return { taken, rest };
}
