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
};

type Options = Record<string, unknown>;
type Builder = (given: Options) => { architecture: Options; encoder: Encoder };

function builder<Architecture extends Options>(
  schema: v.GenericSchema<unknown, Architecture>,
  build: (architecture: Architecture) => Encoder,
): Builder {
  return (given) => {
    const architecture = checkSettings(schema, given);
    return { architecture, encoder: build(architecture) };
  };
}

const BUILDERS: Record<string, Builder> = {
  ...Object.fromEntries(
    Object.keys(ENCODERS).map((name) => [name, builder(v.strictObject({}), () => ENCODERS[name])]),
  ),
  "series-mlp": builder(SERIES_MLP, seriesMlpEncoder),
  "series-cnn": builder(SERIES_CNN, seriesCnnEncoder),
  "series-rescnn": builder(SERIES_RESCNN, seriesResCnnEncoder),
};

/** A built-in encoder. An option that it lacks, or one out of range, is an `InputError`. */
export function encoderOf(name: string, architecture: Options = {}): Encoder {
  return lookUp(BUILDERS, name, "encoder")(architecture).encoder;
}

/** A built-in encoder's options, checked and with every default filled in. */
export function architectureOf(name: string, given: Options = {}): Options {
  return lookUp(BUILDERS, name, "encoder")(given).architecture;
}
