/** The layers that encoders are made of. @module */
export { addNorm } from "./add_norm.ts";
export { attention } from "./attention.ts";
export { batchNorm } from "./batch_norm.ts";
export { convolution } from "./convolution.ts";
export { dense } from "./dense.ts";
export { dropout } from "./dropout.ts";
export {
  alphaOf,
  betaOf,
  durationGradients,
  durationLoss,
  type DurationSettings,
  MAX_BETA,
} from "./duration_loss.ts";
export { addGelu, gelu } from "./gelu.ts";
export { gru } from "./gru.ts";
export { type Block, labelCosts, labelsLoss, toMeans } from "./labels_loss.ts";
export { localMaxPool, type MaskedSteps } from "./local_pool.ts";
export { logisticLoss } from "./logistic_loss.ts";
export { lastStep, maxPool, meanPool } from "./pool.ts";
export { addPositions } from "./positions.ts";
export { rangeMax, rangeMean, rangeSum } from "./ranges.ts";
export { readout } from "./readout.ts";
export { squeezeExcite } from "./squeeze_excite.ts";
export { steps } from "./steps.ts";
export { ageWindows, summary } from "./summary.ts";
