import { defined } from "../../base/mod.ts";
import { expectNoControl } from "../choice.ts";
import type { Building, ModelEntry } from "../entry.ts";
import type { TreesLearner } from "../learner.ts";
import { TREE_PARAMETERS, type TreeOptions } from "./options.ts";
import { outputsOf, patienceAt, sizedTrees, treeChoices } from "./sizing.ts";

/** The size of the trees that every other model has to beat. */
export const BAR: TreeOptions = { trees: 40, depth: 2, rate: 0.1 };

/** What trees are sized for when a run gives no sizes. */
const USUAL_EXAMPLES = 8000;

/** The learner of an entry of trees. */
export function buildTrees({ entry, given, parameters, row, settings }: Building): TreesLearner {
  expectNoControl(given, "trees");
  const options = { ...BAR, ...entry.training };
  // A long forest with a tree a class is too slow to sum exactly.
  const fast = "stopping" in options && outputsOf(settings.task) > 2 && { fast: true };
  return { kind: "trees", row, ...options, ...fast, ...defined(parameters!) };
}

/** Trees that are sized from the data and stopped early, on any row. */
export const TUNED_TREES: Omit<ModelEntry, "about" | "view" | "input"> = {
  role: "trees",
  cost: 4,
  parameters: TREE_PARAMETERS,
  search: (sizes) => ({ architecture: treeChoices(sizes) }),
  build({ given, parameters, row, settings: { sizes, task } }) {
    expectNoControl(given, "trees");
    const asked: Partial<TreeOptions> = defined(parameters!);
    const outputs = outputsOf(task);
    const { leaves, ...sized } = sizedTrees({ examples: USUAL_EXAMPLES, ...sizes, outputs });
    const shape = asked.symmetric ? { depth: Math.ceil(Math.log2(leaves)) } : { leaves };
    const options = { ...sized, ...shape, ...asked };
    const stopping = { share: 0.2, patience: patienceAt(options.rate) };
    return { kind: "trees", row, ...options, ...asked.trees === undefined && { stopping } };
  },
};
