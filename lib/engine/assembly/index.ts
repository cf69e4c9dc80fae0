// The kernels, in AssemblyScript. They keep no state and allocate nothing: every argument of type
// usize is an address in the heap. `deno task kernels` builds kernels.wasm from this file.
export { adam } from "./adam";
export { attention, attentionGradient } from "./attention";
export { dropout } from "./dropout";
export { combine } from "./general/combine";
export { gru, gruGradient } from "./gru";
export { addNorm, addNormGradient } from "./layer_norm";
export { logisticLoss, scaleBy } from "./loss";
export { matmul, stridedMatmul, transpose, weightGradient } from "./matmul";
export { maxPool, maxPoolGradient, meanPool, meanPoolGradient } from "./pool";
export { addRows, copyRows, leftPositions, reluGradient, reluInPlace, sumRows } from "./rows";
export { listNonZero, sparseGradients } from "./sparse";
export { waitLoss } from "./wait_loss";
