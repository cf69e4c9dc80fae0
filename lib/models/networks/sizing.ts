// How wide a network is, how much it reads and how it is trained, from how much there is to learn from.
import type { ModelSettings, SearchSpace, Sizes } from "../entry.ts";
import type { Control } from "../learner.ts";
import { clamp } from "../../base/mod.ts";

/** From this many examples on, a network is wider, and its larger batches allow a higher rate. */
const MANY = 50_000;
/** An epoch has at least this many updates, and a round has about this many at least. */
const [LEAST_UPDATES, ROUND_UPDATES] = [15, 100];
/** Training stops after this many updates without a gain, and no fewer than so many rounds. */
const [PATIENT_UPDATES, PATIENT_ROUNDS] = [150, 3];
const LEAST_PASSES = 16;
/** Weight decay forgets in about this many epochs what the data does not teach again. */
const MEMORY = 10;

function nearestPowerOfTwo(value: number): number {
  return 2 ** Math.round(Math.log2(value));
}

/** Whether there are many examples, and most steps have one. */
export function isDense({ examples, events }: Sizes): boolean {
  return examples >= MANY && 2 * examples > events;
}

/**
 * Whether readings are better taken as events: a series is built for each example, where one pass
 * over a history serves all of them. Any series option keeps them a series.
 */
export function sharesPasses({ sizes, series = {} }: ModelSettings): boolean {
  return sizes !== undefined && sizes.examples >= 4 * sizes.entities &&
    Object.keys(series).length === 0;
}

function rateFor({ examples }: Sizes): number {
  return examples < MANY ? 0.004 : 0.007;
}

/** How many numbers describe one step. */
export function widthFor(sizes: Sizes): number {
  return sizes.examples < MANY ? 32 : isDense(sizes) ? 64 : 48;
}

/** Room for nearly every whole history. Padding costs nothing. */
export function lengthFor({ history }: Sizes, most: number): number {
  return clamp(2 ** Math.ceil(Math.log2(history || 1)), 16, most);
}

/** The examples of one pass are much alike, so a batch has room for several passes. */
function batchSizeFor({ examples, entities }: Sizes, passLength: number): number {
  const inPasses = LEAST_PASSES * Math.min(examples / entities, passLength);
  return clamp(nearestPowerOfTwo(Math.max(Math.sqrt(examples), inPasses || 0)), 32, 1024);
}

/** How a network is trained, around what the user or a search has `chosen`. `passLength` is the most steps whose examples share a pass. */
export function controlFor(
  sizes: Sizes,
  chosen: Partial<Control>,
  { passLength = 1 } = {},
): Control {
  const {
    batchSize = batchSizeFor(sizes, passLength),
    rate = rateFor(sizes),
    leastSteps = LEAST_UPDATES,
  } = chosen;
  const updates = Math.max(leastSteps, sizes.examples / batchSize);
  const control = {
    ...{ batchSize, rate, clip: 1 },
    weightDecay: 1 / (rate * MEMORY * Math.max(updates, ROUND_UPDATES)),
    ...chosen,
    averaging: chosen.averaging === false ? false : "running" as const,
  };
  if (chosen.epochs !== undefined) return { ...control, epochs: chosen.epochs };
  const roundsPerEpoch = 2 ** Math.floor(Math.log2(Math.max(1, updates / ROUND_UPDATES)));
  return {
    epochs: clamp(Math.ceil(3000 / updates), 30, 200),
    patience: Math.max(
      PATIENT_ROUNDS / roundsPerEpoch,
      Math.ceil(PATIENT_UPDATES / updates * roundsPerEpoch) / roundsPerEpoch,
    ),
    ...{ roundsPerEpoch, stopsEarly: true },
    ...control,
  };
}

/** A search around the sized settings, and over these values of the encoder's parameters. */
export function networkSearch(
  architecture?: SearchSpace["architecture"],
  options: { fixedWidth?: boolean; rate?: number } = {},
): (sizes: Sizes) => SearchSpace {
  return (sizes) => {
    const { fixedWidth, rate = rateFor(sizes) } = options;
    const { weightDecay } = controlFor(sizes, { rate });
    const width = widthFor(sizes);
    return {
      ...architecture && { architecture },
      ...!fixedWidth && { width: [width / 2, width, 2 * width] },
      control: {
        rate: [rate / 2, rate, 2 * rate],
        weightDecay: [weightDecay / 5, weightDecay, 5 * weightDecay],
      },
    };
  };
}
