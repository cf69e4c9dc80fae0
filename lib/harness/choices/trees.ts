// What each kind of trees reads, and how it is grown.
import * as v from "valibot";
import { checkSettings, defined } from "../../base/mod.ts";
import { BAR, type TreesLearner } from "../../models/mod.ts";
import type { SeriesSettings } from "../../splits/mod.ts";

/** What the two kinds of trees in the stack share. */
const STACKED = {
  row: { kind: "wide" },
  trees: 500,
  rate: 0.05,
  featureShare: 0.3,
  rowShare: 0.8,
  stopping: { share: 0.2, patience: 20 },
} as const;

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
  "gbt-leafwise": { ...STACKED, depth: 32, leaves: 8, minLeafRows: 30, l2: 10 },
  "gbt-symmetric": { ...STACKED, depth: 4, symmetric: true, l2: 30 },
};

// The tree builder checks their ranges.
const OPTIONS = v.strictObject({
  ...v.entriesFromList(
    ["trees", "depth", "rate", "leaves", "minLeafRows", "l2", "featureShare", "rowShare"],
    v.optional(v.number("a number")),
  ),
  symmetric: v.optional(v.boolean("true or false")),
});

/** The learner of built-in trees. On a series, all but `gbt-wide` read the flattened bins. */
export function treesOf(
  name: string,
  { series, architecture = {} }: { series?: SeriesSettings; architecture?: object },
): TreesLearner {
  return {
    kind: "trees",
    ...TREES[name],
    ...series && name !== "gbt-wide" && { row: { kind: "bins", ...series } },
    ...defined(checkSettings(OPTIONS, architecture)),
  };
}
