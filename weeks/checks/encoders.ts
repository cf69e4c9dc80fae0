// Properties that an event encoder must have, each tested by changing one thing in its input.
import { type Batch, type Encoder, networkScope, seededRandom, tf } from "rowbeat";
import { probe, unusedWeights } from "./probe.ts";
import { differs, expect, expectShape } from "./task.ts";

const VOCABULARY = 7;
const LENGTH = 20;
const FEATURES = 3;

/**
 * A batch from each customer's event types (1 to 6), padded on the left to `steps`. All events have
 * the same recency, so that only their places can tell their order.
 */
export function eventBatch(histories: number[][], { steps = 11 }: { steps?: number } = {}): Batch {
  const padded = histories.map((events) => [...Array(steps - events.length).fill(0), ...events]);
  const mask = tf.tensor(padded.map((events) => events.map(Math.sign)));
  const recency = tf.mul(mask, 0.25);
  return {
    tokens: tf.tensor(padded, mask.shape, "int32"),
    recency,
    numbers: tf.expandDims(recency, -1),
    mask,
    row: tf.fill([histories.length, FEATURES], 0.5),
    vocabulary: VOCABULARY,
    length: LENGTH,
  };
}

/** Thirteen histories of the given length, or of 2 to 8 events. */
function histories(length?: number): number[][] {
  const random = seededRandom(0, "histories");
  const event = (): number => 1 + Math.floor(random.uniform() * (VOCABULARY - 1));
  return Array.from({ length: 13 }, (_, i) => Array.from({ length: length ?? 2 + i % 7 }, event));
}

const another = (event: number): number => event % (VOCABULARY - 1) + 1;

/** Whether any score differs between two batches, under any of three sets of weights. */
function notices(encoder: Encoder, [before, after]: Batch[]): boolean {
  return [0, 1, 2].some((seed) => {
    const { run } = probe(encoder, { seed });
    return differs(run(before), run(after));
  });
}

function noticesChange(encoder: Encoder, change: (events: number[]) => number[]): boolean {
  return notices(encoder, [eventBatch(histories()), eventBatch(histories().map(change))]);
}

/** One logit for each customer. */
export function expectLogits(encoder: Encoder): void {
  const batch = eventBatch(histories());
  const logits = encoder(networkScope(new Map(), { seed: 0 }), batch);
  expectShape(logits, [batch.mask.shape[0], 1], "the logits, one for each customer,");
}

/** Other events give another score. An inverted mask fails this. */
export function expectRealEventsSeen(encoder: Encoder): void {
  expect(
    noticesChange(encoder, (events) => events.map(another)),
    "the real events are masked out or never read: the score stayed the same when every event " +
      "was changed. The mask is 1 at real events and 0 at padding",
  );
}

/** The same events give the same score, however much padding comes before them. */
export function expectPaddingIgnored(encoder: Encoder, cause = "padding leaked in"): void {
  const batches = [6, LENGTH].map((steps) => eventBatch(histories(6), { steps }));
  expect(!notices(encoder, batches), `${cause}: the score changed when more padding was added`);
}

/** The latest event counts. */
export function expectLatestEventSeen(
  encoder: Encoder,
  cause = "the summary is read at the wrong end",
): void {
  expect(
    noticesChange(encoder, (events) => events.with(-1, another(events.at(-1)!))),
    `${cause}: the score stayed the same when the latest event was changed`,
  );
}

/** The same events in another order give another score. */
export function expectOrderSeen(encoder: Encoder, cause = "the encoder is a bag"): void {
  expect(
    // Not reversed: that keeps the distances between events, which are all that some positions hold.
    noticesChange(encoder, ([oldest, ...later]) => [...later, oldest]),
    `${cause}: the score stayed the same when the oldest event was moved to the end`,
  );
}

/** Every weight gets a gradient. */
export function expectAllWeightsLearn(encoder: Encoder): void {
  const unused = unusedWeights(encoder, eventBatch(histories()));
  expect(
    unused.length === 0,
    `no gradient reaches ${unused.join(", ")}, so it cannot learn. Is that layer's output used?`,
  );
}
