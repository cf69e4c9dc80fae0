// Several mistakes share a symptom, so the probes run in the order that tells them apart.
import { type Encoder, networkScope, tf } from "rowbeat";
import {
  differs,
  eventBatch,
  expect,
  expectOrderSeen,
  expectPaddingIgnored,
  expectShape,
  probe,
  unusedWeights,
} from "../weeks/checks/mod.ts";

/** What most likely went wrong in one kind of encoder, for each symptom. */
export interface Causes {
  padding: string;
  order: string;
  /** Given for an encoder that reads one step, and so can read the wrong one. */
  wrongEnd?: string;
}

const HISTORIES = [[1, 2, 3], [4, 4, 2], [6, 1, 5], [3, 5, 6], [2, 6, 4]];
const EVENTS = 3;
const MASK_RULE = "The mask is 1 at real events and 0 at padding";

/** Fails with the likeliest cause unless the encoder reads real events, all of them, in order. */
export function expectSoundEncoder(encoder: Encoder, causes: Causes): void {
  expectAnySteps(encoder);
  const batch = eventBatch(HISTORIES);
  const { weights, run } = probe(encoder);
  const scores = run(batch);
  expect(
    !differs(run(batch), scores),
    "the same batch got two different scores, so weights are drawn afresh at each call, as by tf.layers or tf.randomNormal. Take them from Rowbeat's layers or scope.weight",
  );

  // Without padding, an inverted mask hides every event, while a wrong end still sees some.
  if (!sees(encoder, { event: EVENTS - 1, steps: 11 })) {
    const unpadded = [0, EVENTS - 1].some((event) => sees(encoder, { event, steps: EVENTS }));
    const cause = unpadded && causes.wrongEnd ||
      `the mask is inverted, or the events are never read. ${MASK_RULE}`;
    throw new Error(`${cause}. The score stayed the same when the latest event was changed`);
  }

  // A layer that is shown only padding sees only zeros, and a residual connection hides that from
  // the scores. Its matrices get no gradient, though. A bias may rightly get none: that of the keys.
  const idle = unusedWeights(encoder, batch).filter((path) => weights.get(path)!.rank > 1);
  expect(
    idle.length === 0,
    `no gradient reaches ${
      idle.join(", ")
    }: the mask is inverted there, or that layer's output is not used. ${MASK_RULE}`,
  );

  expectPaddingIgnored(encoder, causes.padding);
  expect(
    sees(encoder, { event: 0, steps: 11 }),
    `the summary leaves events out: the score stayed the same when the oldest of three events was changed`,
  );
  expectOrderSeen(encoder, causes.order);
  expect(
    !differs(run(eventBatch(HISTORIES.slice(0, 2))), scores.slice(0, 2)),
    "customers are mixed: a score changed with the rest of the batch. Axis 0 is the batch, and axis 1 the steps",
  );
  expect(
    differs(run({ ...batch, row: tf.neg(batch.row) }), scores),
    "the row is not used: the score stayed the same when it was changed. End with sharedHead",
  );
  const extremes = [-1000, 1000].flatMap((value) =>
    [0, 1, 2].flatMap((seed) =>
      probe(encoder, { seed }).run({ ...batch, row: tf.fill(batch.row.shape, value) })
    )
  );
  expect(
    extremes.some((score) => score < 0 || score > 1),
    "the scores stay between 0 and 1, as probabilities do. Return logits: the loss applies the sigmoid",
  );
}

/** A maximum asks whether a pattern ever occurred, and not how often. */
export function expectMaximum(encoder: Encoder): void {
  const [few, many] = [6, 10].map((times) => {
    const repeated = HISTORIES.map(([, a, b]) => Array(times).fill([a, b]).flat());
    return probe(encoder).run(eventBatch(repeated, { steps: 20 }));
  });
  expect(
    !differs(few, many),
    "the pool is not a maximum: the score changed when the same pattern was repeated more often",
  );
}

/** The harness always fills `batch.length` steps, and the other probes need to vary them. */
function expectAnySteps(encoder: Encoder): void {
  // One set of weights for both runs, so that a table sized by the steps fails here too.
  const weights = new Map();
  const run = (steps: number): unknown =>
    encoder(networkScope(weights, { seed: 0 }), eventBatch(HISTORIES, { steps }));
  const { length } = eventBatch(HISTORIES);
  expectShape(run(length), [HISTORIES.length, 1], "the logits, one for each customer,");
  try {
    run(EVENTS);
  } catch (cause) {
    throw new Error(
      `it runs on ${length} steps and fails on ${EVENTS}. Pool along axis 1, and take the number of steps from mask.shape[1]; batch.length is the most there can be, and is the length to give addPositions`,
      { cause },
    );
  }
}

/** Whether changing one event of each history changes a score. NaN counts as no change. */
function sees(encoder: Encoder, { event, steps }: { event: number; steps: number }): boolean {
  const changed = HISTORIES.map((events) => events.with(event, events[event] % 6 + 1));
  return [0, 1, 2].some((seed) => {
    const scope = networkScope(new Map(), { seed });
    const [before, after] = [HISTORIES, changed]
      .map((histories) => encoder(scope, eventBatch(histories, { steps })).dataSync());
    return before.every(Number.isFinite) && differs(before, after);
  });
}
