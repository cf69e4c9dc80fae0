import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { mix, mixNumber, mixText } from "./hash.ts";

/** A stream of random draws that follows from its seed alone. */
export interface Random {
  /** Uniform on [0, 1). */
  uniform(): number;
  /** A whole number from 0 to `count - 1`. */
  below(count: number): number;
  /** Standard normal. */
  normal(): number;
  /** Permutes `items` in place and returns them. */
  shuffle<T extends { length: number; [index: number]: unknown }>(items: T): T;
}

/** A seed of its own for one purpose, so that drawing more for one purpose changes no other. */
export function splitSeed(seed: number, ...purpose: (string | number)[]): number {
  return purpose.reduce<number>(
    (hash, part) => typeof part === "string" ? mixText(hash, part) : mixNumber(hash, part),
    mixNumber(0, seed),
  );
}

/**
 * Random draws from a seed, split by `purpose` so that one purpose changes no other.
 *
 * @example
 * ```ts
 * import { seededRandom } from "rowbeat";
 *
 * const random = seededRandom(0, "dice");
 * const throws = [random.below(6) + 1, random.below(6) + 1];
 * ```
 */
export function seededRandom(seed: number, ...purpose: (string | number)[]): Random {
  const root = splitSeed(seed, ...purpose);
  const generator = xoroshiro128plusFromState([0, 1, 2, 3].map((word) => mix(root, word) | 0));
  const uniform = (): number => uniformFloat64(generator);
  const below = (count: number): number => uniformInt(generator, 0, count - 1);
  return {
    uniform,
    below,
    // Box-Muller; 1 - u keeps the logarithm finite.
    normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()),
    shuffle(items) {
      for (let i = items.length - 1; i > 0; i--) {
        const j = below(i + 1);
        const item = items[i];
        items[i] = items[j];
        items[j] = item;
      }
      return items;
    },
  };
}
