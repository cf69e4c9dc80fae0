/** SIMD kernels in place of the stock ones, so that models made of plain ops are fast. @module */
import "./elementwise.ts";
import "./movement.ts";

export { onStockKernels } from "./registry.ts";
