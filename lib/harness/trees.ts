// What each kind of trees reads, and how it is grown.
import * as v from "valibot";
import { checkSettings, defined } from "../base/mod.ts";
import { BAR, type TreesLearner } from "../models/mod.ts";
import type { SeriesSettings } from "../splits/mod.ts";

const TREES: Record<string, Omit<TreesLearner, "kind">> = {
  gbt: { row: { kind: "row" }, ...BAR },
  "gbt-wide": {
    row: { kind: "wide" },
    trees: 300,
    depth: 2,
    rate: 0.1,
    l2: 100,
    featureShare: 0.3,
    rowShare: 0.8,
    stopping: { share: 0.2, patience: 20 },
  },
};

// The tree builder checks their ranges.
const OPTIONS = v.strictObject(v.entriesFromList(
  ["trees", "depth", "rate", "leaves", "minLeafRows", "l2", "featureShare", "rowShare"],
  v.optional(v.number("a number")),
));

/** The learner of built-in trees. On a series, `gbt` reads the flattened bins. */
export function treesOf(
  name: string,
  { series, architecture = {} }: { series?: SeriesSettings; architecture?: object },
): TreesLearner {
  return {
    kind: "trees",
    ...TREES[name],
    ...series && name === "gbt" && { row: { kind: "bins", ...series } },
    ...defined(checkSettings(OPTIONS, architecture)),
  };
}
