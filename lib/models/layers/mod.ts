/** The layers that encoders are made of. @module */
export { addNorm } from "./add_norm.ts";
export { attention, type AttentionOptions } from "./attention.ts";
export { convolution, type ConvolutionOptions } from "./convolution.ts";
export { dense, type DenseOptions } from "./dense.ts";
export { dropout, type DropoutOptions } from "./dropout.ts";
export { gru, type GruOptions } from "./gru.ts";
export { logisticLoss } from "./logistic_loss.ts";
export type { Masked } from "./mask.ts";
export { lastStep, maxPool, meanPool } from "./pool.ts";
export { addPositions, type PositionOptions } from "./positions.ts";
export { readout } from "./readout.ts";
export { steps } from "./steps.ts";
export { alphaOf, betaOf, waitLoss, type WaitSettings, waitSlopes } from "./wait_loss.ts";
