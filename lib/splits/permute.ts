import { indices, seededRandom, takeRows } from "../base/mod.ts";
import type { Sequences } from "./inputs.ts";

/** A way to destroy the order of events. */
export interface Permutation {
  /** What moves: whole `events`, each with its recency. */
  moves: "events";
  /** The seed of the permutations. */
  seed: number;
}

/** The same sequences, each with its real steps in a random order. Padding stays in place. */
export function permute(sequences: Sequences, { seed }: Permutation): Sequences {
  const { offsets, tokens, numbers, width } = sequences;
  const random = seededRandom(seed, "permutation");
  const order = indices(tokens.length);
  for (let i = 1; i < offsets.length; i++) {
    random.shuffle(order.subarray(offsets[i - 1], offsets[i]));
  }
  return {
    ...sequences,
    tokens: takeRows(tokens, order),
    numbers: takeRows(numbers, order, width),
  };
}
