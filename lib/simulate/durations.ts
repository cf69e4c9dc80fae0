// Simulated customers whose times between purchases follow a known Weibull distribution.
import * as v from "valibot";
import { checkSettings, numberBetween, seededRandom, wholeNumber } from "../base/mod.ts";
import { buildLog, type Dataset } from "../events/mod.ts";
import { drawDuration } from "./draws.ts";

/** The settings of {@linkcode simulateWaits}. */
export interface DurationsOptions {
  /** How many customers. Default 300. */
  entities?: number;
  /** The log runs from time 0 up to this. Default 200. */
  steps?: number;
  /** The least and greatest scale, in steps. Default `[5, 40]`. */
  alpha?: [number, number];
  /** The least and greatest shape. Default `[0.8, 3]`. */
  beta?: [number, number];
  /**
   * Adds visits, and a value `version` that rises with the date. Neither bears on purchases, but
   * they let a model recognise the end of the log. Default false.
   */
  artifact?: boolean;
  /** The chance that a purchase is a customer's last event ever. Default 0. */
  leaving?: number;
  /** Default 0. */
  seed?: number;
}

/** A simulated log with its truth. */
export interface SimulatedDurations {
  /** Numeric times. Each "purchase" carries `size` = ln(alpha) and `habit` = ln(beta). */
  data: Dataset;
  /** The distribution of the time between each customer's purchases, in the log's order. */
  truth: { id: string; alpha: number; beta: number; gone?: boolean }[];
}

const within = (least: number, most: number): v.GenericSchema<[number, number]> => {
  const message = `two numbers from ${least} to ${most}`;
  const bound = numberBetween(least, most);
  return v.strictTuple([bound, bound], message);
};

const OPTIONS = v.strictObject({
  entities: v.optional(wholeNumber(1, 100_000), 300),
  steps: v.optional(wholeNumber(2, 10_000), 200),
  alpha: v.optional(within(1, 1e6), [5, 40]),
  beta: v.optional(within(0.2, 20), [0.8, 3]),
  artifact: v.optional(v.boolean("true or false"), false),
  leaving: v.optional(numberBetween(0, 1), 0),
  seed: v.optional(wholeNumber(0, 2 ** 31), 0),
});

const VISITS_A_STEP = 0.3;

/**
 * Customers who first buy in the first quarter of the log, and then after durations drawn from a
 * Weibull distribution of their own.
 *
 * @example
 * ```ts
 * import { simulateWaits } from "rowbeat";
 *
 * const { data, truth } = simulateWaits({ entities: 100, beta: [2, 2] });
 * console.log(data.log.times.length, truth[0].alpha);
 * ```
 */
export function simulateWaits(options: DurationsOptions = {}): SimulatedDurations {
  const { entities, steps, artifact, leaving, seed, ...ranges } = checkSettings(OPTIONS, options);
  const [owners, types, times]: number[][] = [[], [], []];
  const truth = Array.from({ length: entities }, (_, entity) => {
    const random = seededRandom(seed, "waits", entity);
    const [alpha, beta] = [ranges.alpha, ranges.beta].map(([least, most]) =>
      least * (most / least) ** random.uniform()
    );
    const start = random.uniform() * steps / 4;
    const leaves = seededRandom(seed, "leaving", entity);
    let end = steps;
    const repeat = (type: number, interval: () => number): void => {
      for (let time = start; time < end; time += interval()) {
        owners.push(entity);
        types.push(type);
        times.push(time);
        if (type === 0 && leaves.uniform() < leaving) end = time;
      }
    };
    // The cumulative hazard at a duration, (t / alpha)^beta, is a standard exponential draw.
    repeat(0, () => alpha * drawDuration(random, 1) ** (1 / beta));
    if (artifact) repeat(1, () => drawDuration(random, VISITS_A_STEP));
    const id = `c${String(entity).padStart(String(entities).length, "0")}`;
    return { id, alpha, beta, ...end < steps && { gone: true } };
  });

  const logOf = (key: "alpha" | "beta"): Float64Array =>
    Float64Array.from(owners, (entity) => Math.log(truth[entity][key]));
  const version = { name: "version", data: Float64Array.from(times, (time) => time / steps) };
  const values = [{ name: "size", data: logOf("alpha") }, { name: "habit", data: logOf("beta") }];
  const log = buildLog({
    id: { names: truth.map(({ id }) => id), codes: Int32Array.from(owners) },
    clock: "numeric",
    times: Float64Array.from(times),
    types: { names: ["purchase", ...artifact ? ["visit"] : []], codes: Int32Array.from(types) },
    values: artifact ? [...values, version] : values,
  });
  return { data: { name: "simulated durations", simulated: true, notes: [], log }, truth };
}
