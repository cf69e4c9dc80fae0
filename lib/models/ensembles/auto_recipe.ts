import type { BlendModel } from "../choice.ts";
import type { Building } from "../entry.ts";

/** What `auto` chooses among: the strongest reader of each family. Its own settings go to the networks. */
export function autoRecipe({ given, settings: { sizes, series } }: Building): BlendModel {
  const { name, control, grain, width, length } = given;
  // Trees start first, so that the linear model finds their rows built while the networks train.
  const [first, last] = sizes ? [["gbt-order"], ["linear-order"]] : [[], ["gbt", "gbt-wide"]];
  const networks = series ? ["series-cnn", "gru"] : sizes ? ["gru", "cnn"] : ["static", "gru"];
  return {
    name,
    by: "best",
    members: [
      ...first,
      ...networks.map((model) => ({ model, control, grain, width, length })),
      ...last,
    ],
  };
}
