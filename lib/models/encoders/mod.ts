/** The built-in networks. @module */
import { constantEncoder, linearEncoder } from "./baselines.ts";
import { cnnEncoder } from "./cnn.ts";
import { bagEncoder, staticEncoder } from "./controls.ts";
import type { Encoder } from "./encoder.ts";
import { gruEncoder } from "./gru.ts";
import { transformerEncoder } from "./transformer.ts";

export type { Encoder };

/** The built-in encoders by name. */
export const ENCODERS: Record<string, Encoder> = {
  constant: constantEncoder,
  linear: linearEncoder,
  static: staticEncoder,
  bag: bagEncoder,
  cnn: cnnEncoder,
  gru: gruEncoder,
  transformer: transformerEncoder,
};
