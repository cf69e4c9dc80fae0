/** Rowbeat: does the order of events beat the row? @module */
export { InputError, type Random, seededRandom, splitSeed } from "./base/mod.ts";
export { readDataset, type ReadOptions } from "./read/mod.ts";
