// A duration is an example at every step until it ends, so many examples may hold little evidence.
// A model that takes them for independent learns single durations by heart.
import type { Training } from "../targets/mod.ts";
import type { Sizes } from "./entry.ts";
import type { Objective } from "./trees/options.ts";

/** With fewer entities than this, a linear model has one beta for all. */
const FEW_ENTITIES = 100;

/** Whether an output of the head of durations is a beta. Each follows its alpha. */
export const isBeta = (output: number): boolean => output % 2 === 1;

/**
 * How many independent durations the examples are worth: (Σ n)² / Σ n², where a duration is n
 * examples (Kish's effective sample size). Of several responses, the one with the most counts.
 */
export function effectiveDurations({ task, examples: { entities, labels } }: Training): number {
  const { rows, columns, data } = labels;
  return Math.max(...task.responses.map((_, response) => {
    let squares = 0;
    for (let row = 0, first = 0; row < rows; row++) {
      const cell = row * columns + 2 * response;
      // A duration counts down to its event. Where it stops doing so, another has begun.
      const ends = entities[row + 1] !== entities[row] ||
        (data[cell + 1] === 1 &&
          !(data[cell + columns + 1] === 1 && data[cell + columns] < data[cell]));
      if (!ends) continue;
      squares += (row + 1 - first) ** 2;
      first = row + 1;
    }
    return rows ** 2 / squares || 0;
  }));
}

/**
 * The largest Weibull beta that these examples can support: √(n / 2) for n effective durations. The
 * chance of outlasting t is exp(-(t / alpha)^beta), so a large beta all but rules out a duration a
 * little longer than those seen. Yet one new duration in n + 1 outlasts them all.
 */
export function supportedBeta(training: Training): number {
  return Math.sqrt(Math.max(1, effectiveDurations(training) / 2));
}

/**
 * Whether a linear model should have one beta for all, as the classic Weibull regression does. A beta
 * that follows the row is carried to extremes by an unusual entity, and few entities cannot show it.
 */
export function sharesBeta(sizes?: Sizes): boolean {
  return sizes?.durations !== undefined && sizes.entities < FEW_ENTITIES;
}

/** The same objective, with Newton steps in beta that are `betaRate` times as long. */
export function slowingBeta(objective: Objective, { betaRate }: { betaRate?: number }): Objective {
  if (betaRate === undefined) return objective;
  return {
    ...objective,
    derivatives(raw, gradient, hessian) {
      objective.derivatives(raw, gradient, hessian);
      for (let i = 0; i < hessian.length; i++) if (isBeta(i)) hessian[i] /= betaRate;
    },
  };
}
