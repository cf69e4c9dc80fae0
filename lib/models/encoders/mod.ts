/** The built-in networks. @module */
import * as v from "valibot";
import { checkSettings, lookUp } from "../../base/mod.ts";
import { constantEncoder, linearEncoder } from "./baselines.ts";
import { cnnEncoder } from "./cnn.ts";
import { bagEncoder, staticEncoder } from "./controls.ts";
import type { Encoder } from "./encoder.ts";
import { gruEncoder } from "./gru.ts";
import { SERIES_CNN, type SeriesCnn, seriesCnnEncoder } from "./series_cnn.ts";
import { SERIES_MLP, type SeriesMlp, seriesMlpEncoder } from "./series_mlp.ts";
import { SERIES_RESCNN, type SeriesResCnn, seriesResCnnEncoder } from "./series_rescnn.ts";
import { tfidfGruEncoder } from "./tfidf_gru.ts";
import { transformerEncoder } from "./transformer.ts";

export type { Encoder, SeriesCnn, SeriesMlp, SeriesResCnn };
export { SERIES_CNN, SERIES_MLP, SERIES_RESCNN };

/** The built-in encoders that have no options, by name. */
export const ENCODERS: Record<string, Encoder> = {
  constant: constantEncoder,
  linear: linearEncoder,
  static: staticEncoder,
  bag: bagEncoder,
  cnn: cnnEncoder,
  gru: gruEncoder,
  transformer: transformerEncoder,
  "tfidf-gru": tfidfGruEncoder,
};

type Options = Record<string, unknown>;

const BUILDERS: Record<string, (given: Options) => Encoder> = {
  ...Object.fromEntries(
    Object.entries(ENCODERS).map(([name, encoder]) => [name, (given: Options) => {
      checkSettings(v.strictObject({}), given);
      return encoder;
    }]),
  ),
  "series-mlp": (given) => seriesMlpEncoder(checkSettings(SERIES_MLP, given)),
  "series-cnn": (given) => seriesCnnEncoder(checkSettings(SERIES_CNN, given)),
  "series-rescnn": (given) => seriesResCnnEncoder(checkSettings(SERIES_RESCNN, given)),
};

/** A built-in encoder. An option that it lacks, or one out of range, is an `InputError`. */
export function encoderOf(name: string, architecture: Options = {}): Encoder {
  return lookUp(BUILDERS, name, "encoder")(architecture);
}
