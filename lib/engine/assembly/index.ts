// The kernels, in AssemblyScript. They allocate nothing: every argument of type
// usize is an address in the heap. `deno task kernels` builds kernels.wasm from this file.
export { adam } from "./adam";
export { attention, attentionGradient, squareStride } from "./attention";
export {
  activationGradient,
  addDeviations,
  batchNorm,
  batchNormGradient,
  channelMeans,
  channelMoments,
} from "./batch_norm";
export { dropout } from "./dropout";
export { gate, gateGradient } from "./gate";
export { addGelu, addGeluGradient } from "./gelu";
export { combine } from "./general/combine";
export { gru, gruGradient } from "./gru";
export { addToHistogram, clearDoubles, subtractDoubles } from "./histogram";
export { addUncommon, binsByRow, listUncommon, widenSums } from "./sparse_histogram";
export { bestCategories } from "./tree_categories";
export { drawByGradient, logisticDerivatives, softmaxDerivatives } from "./tree_gradients";
export {
  addLeafValues,
  assignBins,
  partitionRows,
  routeByRange,
  routeBySet,
  sumByLeaf,
} from "./tree_routes";
export { treeShap } from "./tree_shap";
export { addGains, bestThreshold } from "./tree_splits";
export { multiplyAdd } from "./lanes";
export { addNorm, addNormGradient } from "./layer_norm";
export { addMultiple, dot, scatterRow, sparseProduct, sparseProductGradient } from "./linear";
export { localMaxPool, localMaxPoolGradient } from "./local_pool";
export { logisticLoss, scaleBy, softmaxRows } from "./loss";
export { matmul, transpose, weightGradient } from "./matmul";
export { maxPool, maxPoolGradient, meanPool, meanPoolGradient } from "./pool";
export {
  addEach,
  addRows,
  copyRows,
  leftPositions,
  reluGradient,
  reluInPlace,
  sumRows,
} from "./rows";
export {
  lagSum,
  lagSumGradient,
  rangeMax,
  rangeMaxGradient,
  rangeSum,
  rangeSumGradient,
} from "./range_pool";
export { addScaledRows } from "./scaled_rows";
export { listNonZero, sparseGradients } from "./sparse";
export { durationLoss } from "./duration_loss";
export { product } from "./panels";
export { heapStart, setScratch } from "./scratch";
export { winograd, winogradGradient } from "./winograd";
