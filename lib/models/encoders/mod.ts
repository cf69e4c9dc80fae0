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

/** An encoder, and its options with their defaults filled in, if it has any. */
interface Built {
  encoder: Encoder;
  architecture?: Options;
}

function builder<T extends Options>(
  schema: v.GenericSchema<Partial<T>, T>,
  build: (architecture: T) => Encoder,
): (given: Options) => Built {
  return (given) => {
    const architecture = checkSettings(schema, given);
    return { encoder: build(architecture), architecture };
  };
}

const SERIES_BUILDERS = {
  "series-mlp": builder(SERIES_MLP, seriesMlpEncoder),
  "series-cnn": builder(SERIES_CNN, seriesCnnEncoder),
  "series-rescnn": builder(SERIES_RESCNN, seriesResCnnEncoder),
};

/** The built-in encoders that read a binned series. */
export const SERIES_MODELS: string[] = Object.keys(SERIES_BUILDERS);

const BUILDERS: Record<string, (given: Options) => Built> = {
  ...Object.fromEntries(
    Object.entries(ENCODERS).map(([name, encoder]) => [name, (given: Options) => {
      checkSettings(v.strictObject({}), given);
      return { encoder };
    }]),
  ),
  ...SERIES_BUILDERS,
};

/** A built-in encoder. An option that it lacks, or one out of range, is an `InputError`. */
export function builtIn(name: string, architecture: object = {}): Built {
  return lookUp(BUILDERS, name, "encoder")(architecture as Options);
}
