// @ts-nocheck: tests are not held to types
import assert from "node:assert/strict";
import { fit, score } from "rowbeat";
import { seededRandom } from "../../lib/base/mod.ts";
import { runNow, tf } from "../../lib/engine/mod.ts";
import { wantsArtifactLearner, weighCensored } from "../../lib/models/artifact_learner.ts";
import { headOf } from "../../lib/models/mod.ts";
import { train } from "../../lib/models/networks/trainer.ts";
import { boost, predictForest } from "../../lib/models/trees/mod.ts";
import { simulateWaits } from "../../lib/simulate/mod.ts";
import { distributionOf, FAMILIES, mean } from "../../lib/stats/mod.ts";
import { takeMatrixRows } from "../../lib/targets/mod.ts";

const taskOf = (wait, responses = ["wait"]) => ({
  head: "time-to",
  responses,
  wait: { family: "weibull", discrete: true, ...wait },
});
const matrix = (rows) => ({
  rows: rows.length,
  columns: rows[0].length,
  data: Float32Array.from(rows.flat()),
});

/** A label drawn from `truth`, censored at the quantile that leaves the share `censored` beyond. */
function drawLabel(random, { truth, censored, discrete }) {
  const distribution = distributionOf(truth);
  const wait = distribution.quantile(random.uniform());
  const end = distribution.quantile(1 - censored);
  if (!discrete) return wait < end ? [wait, 1] : [end, 0];
  return wait < Math.round(end) ? [Math.floor(wait), 1] : [Math.round(end) - 1, 0];
}

function assertRecovered([alpha, beta], truth) {
  const errors = [alpha / truth.alpha - 1, beta / truth.beta - 1].map(Math.abs);
  assert.ok(Math.max(...errors) < 0.05, `found ${alpha}, ${beta} for ${JSON.stringify(truth)}`);
}

for (const family of FAMILIES) {
  for (const discrete of [true, false]) {
    Deno.test(`the trainer recovers ${discrete ? "discrete" : "continuous"} ${family} waits`, () => {
      const truths = [{ family, alpha: 20, beta: 2.5 }, { family, alpha: 60, beta: 0.8 }];
      const head = headOf(taskOf({ family, discrete }, ["a", "b"]));
      for (const censored of [0, 0.5, 0.8]) {
        const random = seededRandom(0, family, censored);
        const draw = () =>
          truths.flatMap((truth) => drawLabel(random, { truth, censored, discrete }));
        const labels = matrix(Array.from({ length: family === "weibull" ? 60_000 : 20_000 }, draw));
        const state = head.learn({ examples: { labels } }, { balanced: true });
        const logits = tf.variable(tf.zeros([1, 4]));
        runNow(train({
          weights: new Map([["logits", logits]]),
          examples: labels.rows,
          loss: (chosen) =>
            head.loss(
              tf.add(tf.zeros([chosen.length, 4]), logits),
              takeMatrixRows(labels, chosen),
              state,
            ),
        }, { epochs: 8, batchSize: 1024, rate: 0.1, weightDecay: 0, schedule: "cosine", seed: 0 }));
        const { data } = head.link(matrix(logits.arraySync()), state);
        logits.dispose();
        truths.forEach((truth, i) => assertRecovered(data.subarray(2 * i), truth));
      }
    });
  }
}

Deno.test("trees recover two groups' alpha and beta from half-censored waits", () => {
  const truths = [{ alpha: 8, beta: 0.7 }, { alpha: 50, beta: 4 }];
  const random = seededRandom(0);
  const groups = Array.from({ length: 20_000 }, (_, i) => [i % 2]);
  const labels = matrix(
    groups.map(([g]) => drawLabel(random, { truth: truths[g], censored: 0.5, discrete: true })),
  );
  const head = headOf(taskOf({}));
  const state = head.learn({ examples: { labels } }, { balanced: false });
  const objective = head.objective(labels, state);
  const forest = boost(matrix(groups), { trees: 200, depth: 1, rate: 0.1, objective, seed: 0 });
  const raw = predictForest(forest, matrix([[0], [1]]));
  const { data } = head.link({ rows: 2, columns: 2, data: raw }, state);
  truths.forEach((truth, i) => assertRecovered(data.subarray(2 * i), truth));
});

Deno.test("beta starts at 1, and alpha at the mean duration over the uncensored share", () => {
  const startOf = (rows, discrete) => {
    const head = headOf(taskOf({ discrete }));
    const state = head.learn({ examples: { labels: matrix(rows) } }, { balanced: true });
    return head.link(matrix([[0, 0]]), state).data;
  };
  const [alpha, beta] = startOf(Array.from({ length: 4000 }, (_, i) => [10, i % 4 ? 0 : 1]), false);
  assert.ok(Math.abs(alpha - 40) < 0.05);
  assert.equal(beta, 1);
  for (const discrete of [true, false]) {
    for (const label of [[0, 0], [0, 1], [1e15, 0]]) {
      const [alpha] = startOf([label], discrete);
      assert.ok(alpha > 0 && alpha < Infinity);
    }
  }
});

Deno.test("a weight counts as that many copies of a wait", () => {
  const head = headOf(taskOf({}));
  const lossOf = (rows) =>
    head.objective(matrix(rows), { starts: [1] }).loss(new Float32Array(2 * rows.length));
  const copies = lossOf([[3, 1], [3, 1], [9, 0]]);
  assert.ok(Math.abs(lossOf([[3, 1, 2], [9, 0, 1], [50, 1, 0]]) - copies) < 1e-6);
});

Deno.test("a weight follows from the chance of censoring, and never from the outcome", async () => {
  const task = taskOf({ horizon: 10, artifactLearner: true });
  const labels = matrix([[4, 1], [9, 0], [8, 0], [0, 0]]);
  const training = { task, cutOff: 100, examples: { labels } };
  const { examples } = await weighCensored(training, ({ task, examples }) => {
    assert.equal(task.head, "binary");
    assert.deepEqual([...examples.labels.data], [0, 0, 1, 1]);
    return Promise.resolve(matrix([[0.875], [0.875], [0.25], [0.875]]));
  });
  assert.deepEqual(
    examples.labels,
    matrix([[4, 1, 0.625], [9, 0, 0.625], [8, 0, 1.25], [0, 0, 0.625]]),
  );
  assert.ok(wantsArtifactLearner(training));
  assert.ok(!wantsArtifactLearner({ ...training, cutOff: undefined }));
});

Deno.test("simulated durations follow each customer's own distribution", () => {
  const { data: { log }, truth } = simulateWaits({ entities: 3, steps: 10_000, alpha: [2, 5] });
  truth.forEach((own, entity) => {
    assert.equal(own.id, log.ids[entity]);
    const times = log.times.subarray(log.offsets[entity], log.offsets[entity + 1]);
    const waits = times.slice(1).map((time, i) => time - times[i]);
    for (const share of [0.2, 0.8]) {
      const limit = distributionOf(own).quantile(share);
      assert.ok(Math.abs(mean(waits.map((wait) => Number(wait < limit))) - share) < 0.03);
    }
  });
});

Deno.test("the artifact learner, when asked for, helps where most are gone", async () => {
  const world = { entities: 200, steps: 100, beta: [1, 1], artifact: true, leaving: 0.25, seed: 7 };
  const { data, truth } = simulateWaits(world);
  const errorWith = async (artifactLearner) => {
    const asked = {
      target: "time-to:next:purchase",
      logEnd: 100,
      artifactLearner,
    };
    const model = await fit(data, { ...asked, effort: "quick", model: "gbt-wide", jobs: 1 });
    const medians = (await score(model, data, { asOf: 100 })).array("median");
    return mean(
      truth.flatMap(({ alpha, gone }, i) =>
        gone ? [] : [Math.abs(Math.log(medians[i] / (alpha * Math.LN2)))]
      ),
    );
  };
  const [without, weighted] = [await errorWith(undefined), await errorWith(true)];
  assert.ok(weighted < 0.9 * without, `${weighted} against ${without}`);
});
