import * as v from "valibot";
import { tf } from "../../engine/mod.ts";
import { batchNorm, convolution, localMaxPool, meanPool } from "../layers/mod.ts";
import type { Encoder } from "./encoder.ts";
import { COUNTS, jointHead, RATE, SPAN } from "./series_parts.ts";

/** The architecture of `series-cnn`. */
export interface SeriesCnn {
  /** The width of each block. Default 16, 32, 64, 128. */
  channels?: number[];
  /** How many steps each filter sees. Default 7. */
  kernel?: number;
  /** How many steps become one after each block. Default 2. */
  pool?: number;
  /** The share of the summary that is dropped. Default 0.3. */
  dropout?: number;
}

/** Checks a {@linkcode SeriesCnn} and fills in its defaults. */
export const SERIES_CNN: v.GenericSchema<SeriesCnn, Required<SeriesCnn>> = v.strictObject({
  channels: v.optional(COUNTS, [16, 32, 64, 128]),
  kernel: v.optional(SPAN, 7),
  pool: v.optional(SPAN, 2),
  dropout: v.optional(RATE, 0.3),
});

/** Blocks of filters, each on a coarser series than the last; the summary is their mean. */
export function seriesCnnEncoder(architecture: Required<SeriesCnn>): Encoder {
  const { channels, kernel: size, pool, dropout: rate } = architecture;
  return (scope, { numbers: x, mask }) => {
    channels.forEach((filters, i) => {
      const block = scope.at(`block${i + 1}`);
      // A long series is large, so what a block no longer needs is freed at its end.
      ({ x, mask } = tf.tidy(() => {
        const found = convolution(block.at("convolution"), x, { filters, size, mask });
        const fired = batchNorm(block.at("norm"), found, { activation: "relu", mask });
        return { ...localMaxPool(fired, { size: pool, mask }) }; // [batch, steps / pool, filters]
      }));
    });
    return jointHead(scope, meanPool(x, { mask }), { rate });
  };
}
