/** Tensors on the kernels' heap, the SIMD kernels and the means to fuse a layer. @module */

/**
 * TensorFlow.js, which has its own reference.
 *
 * @ignore
 */
export * as tf from "@tensorflow/tfjs";
export { storageOf } from "./backend.ts";
export { gradientsOf } from "./backpropagate.ts";
export { fused, type Pass, plainly, usesKernels } from "./fused.ts";
export { onStockKernels } from "./general/mod.ts";
export { ACCUMULATE, floatsAt, heapBytes, integersAt, kernels, RELU } from "./heap.ts";
export { type Layout, listsOf } from "./layout.ts";
export { multiply, TURN_A, TURN_B } from "./multiply.ts";
export { padLeft, type Ragged } from "./padded.ts";
export { recomputed } from "./recompute.ts";
export { split, together, useThreads } from "./split.ts";
export { Workspace } from "./workspace.ts";
