import type { BlendModel } from "../choice.ts";
import type { Building } from "../entry.ts";
import { sharesPasses } from "../networks/sizing.ts";

/** What `auto` chooses among: the strongest reader of each family. Its own settings go to the networks. */
export function autoRecipe({ given, settings }: Building): BlendModel {
  const { name, control, grain, width, length } = given;
  const network = (model: string) => ({ model, control, grain, width, length });
  const binned = settings.series !== undefined;
  if (!settings.sizes) {
    const networks = [binned ? "series-cnn" : "static", "gru"].map(network);
    return { name, by: "best", members: [...networks, "gbt", "gbt-wide"] };
  }
  const cnn = binned && !sharesPasses(settings) ? "series-cnn" : "cnn";
  // Trees start first, so that the linear model finds their rows built while the networks train.
  const members = ["gbt-order", network("gru"), network(cnn), "linear-order"];
  return { name, by: "best", members };
}
