// How hard a run tries. Budgets count work and never the clock, so any machine gives the same bytes.
import type { OptionsOf } from "../../base/mod.ts";

/** The name of an effort. */
export type EffortName = NonNullable<OptionsOf<"fit">["effort"]>;

/** What an effort may spend. */
export interface Effort {
  /** The most work of a whole run. Its models and splits share it equally. */
  work: number;
  /** Work that small data may spend besides: on more folds, and on larger first trials. */
  spare: number;
  /** How many settings a search tries for each model, its defaults included. */
  candidates: number;
  /** The most seeds that `auto` averages a network over. */
  copies: number;
  /** Whether a fit of `auto` tries its extra members, and trains again, only if that is spare work. */
  hasty?: boolean;
  /** The most training examples. At `course`, series and durations have their own. */
  trainRows: number;
  /** The most test examples of a split. More would hardly narrow an interval. */
  testRows: number;
  /** A larger log is sampled by entity: down to so many events, but not below `entities.least`. */
  events: number;
  /** The same for its entities. */
  entities: { least: number; most: number };
}

/** About what one core does in a second. */
const SECOND = 1e10;

/** Each effort. `course` sizes nothing, and validates only for `auto`. */
export const EFFORTS: Record<EffortName, Effort> = {
  course: {
    work: Infinity,
    spare: 0,
    candidates: 1,
    copies: 1,
    trainRows: 8000,
    testRows: Infinity,
    events: 20e6,
    entities: { least: 500_000, most: 2e6 },
  },
  quick: {
    work: 240 * SECOND,
    spare: 16 * SECOND,
    hasty: true,
    candidates: 1,
    copies: 1,
    trainRows: 500_000,
    testRows: 50_000,
    events: 10e6,
    entities: { least: 250_000, most: 1e6 },
  },
  standard: {
    work: 640 * SECOND,
    spare: 64 * SECOND,
    candidates: 9,
    copies: 4,
    trainRows: 600_000,
    testRows: 100_000,
    events: 20e6,
    entities: { least: 300_000, most: 1.2e6 },
  },
  thorough: {
    work: 6400 * SECOND,
    spare: 640 * SECOND,
    candidates: 27,
    copies: 8,
    trainRows: 2_000_000,
    testRows: 500_000,
    events: 100e6,
    entities: { least: 1e6, most: 4e6 },
  },
};
