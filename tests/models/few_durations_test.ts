// @ts-nocheck: tests are not held to types
import assert from "node:assert/strict";
import { distributionOf, fit, mean, quantile, readDataset, score, simulateWaits } from "rowbeat";
import { seededRandom } from "../../lib/base/mod.ts";
import { effectiveDurations } from "../../lib/models/few_durations.ts";
import { predict } from "../../lib/models/mod.ts";
import { logLikelihood } from "../../lib/stats/mod.ts";

Deno.test("the examples of one duration count as one", () => {
  const count = (entities, labels) =>
    effectiveDurations({
      task: { responses: ["next"] },
      examples: { entities, labels: { rows: labels.length, columns: 2, data: labels.flat() } },
    });
  assert.equal(count([0, 0, 0, 0, 1, 1], [[1, 1], [0, 1], [1, 0], [0, 0], [1, 0], [0, 0]]), 3);
  assert.equal(count([0, 0, 0], [[0, 1], [0, 1], [0, 1]]), 3);
  // Beyond the horizon a duration is censored, and it is still the same one.
  assert.equal(count([0, 0, 0, 1], [[1, 0], [1, 1], [0, 1], [0, 1]]), 16 / 10);
});

Deno.test("where most are gone, trees get the durations of the rest about right", async () => {
  const world = { entities: 250, steps: 60, alpha: [3, 20], beta: [1, 1], leaving: 0.3, seed: 31 };
  const { data, truth } = simulateWaits({ ...world, artifact: true });
  const asked = { target: "time-to:next:purchase", logEnd: 60, model: "gbt-order" };
  const model = await fit(data, { ...asked, effort: "quick", jobs: 1 });
  const medians = (await score(model, data, { asOf: 60 })).array("median");
  const ratios = truth.flatMap(({ alpha, gone }, i) => gone ? [] : medians[i] / (alpha * Math.LN2));
  const ratio = quantile(ratios, 0.5);
  assert.ok(ratio > 0.7 && ratio < 1.4, `${ratio} times the true median`);
});

/** Machines that wear out. One reading shows it, and two only tell one machine from another. */
function machines(count, seed) {
  const random = seededRandom(seed);
  const rows = Array.from({ length: count }, (_, id) => {
    const life = Math.ceil(40 * Math.exp(0.3 * random.normal())) + 2;
    const [b, c] = [random.normal(), random.normal()];
    return Array.from({ length: life }, (_, time) => ({
      ...{ id, time, wear: 3 * (time / life) ** 2 + random.normal() },
      ...{ b: b + random.normal(), c: c + 0.3 * random.normal() },
    }));
  });
  return readDataset(rows.flat(), { id: "id", time: "time", values: "all" });
}

/** A fit's alphas and betas at every step of 100 new machines, and their log-likelihood. */
async function onNewMachines(fitted) {
  const data = await machines(100, 100);
  const { offsets, times } = data.log;
  const steps = data.log.ids.flatMap((_, entity) => {
    const end = times[offsets[entity + 1] - 1];
    return Array.from({ length: end }, (_, wait) => ({ entity, time: end - wait, wait }));
  }).sort((a, b) => a.entity - b.entity || a.time - b.time);
  const examples = {
    entities: Int32Array.from(steps, ({ entity }) => entity),
    times: Float64Array.from(steps, ({ time }) => time),
  };
  const { data: pairs } = await predict(fitted, { data, examples });
  const all = steps.map((_, i) => distributionOf({ alpha: pairs[2 * i], beta: pairs[2 * i + 1] }));
  return {
    betas: pairs.filter((_, cell) => cell % 2),
    medians: all.map(({ quantile }) => quantile(0.5)),
    likelihood: mean(
      steps.map(({ wait }, i) => logLikelihood(all[i], { wait, observed: 1, discrete: true })),
    ),
  };
}

const TO_END = { target: "time-to:end", effort: "quick", jobs: 1 };

for (const [row, options] of [["row", {}], ["bins", { grains: [5] }]]) {
  Deno.test(`on the ${row} of two dozen entities, linear and ridge beat the constant`, async () => {
    const few = await machines(24, 2);
    const judge = async (model) => {
      const { fit: fitted } = await fit(few, { ...TO_END, model, ...options });
      const { betas, likelihood } = await onNewMachines(fitted);
      assert.equal(new Set(betas).size, 1, `${model} has one beta`);
      return likelihood;
    };
    const constant = await judge("constant");
    for (const model of ["linear", "ridge"]) {
      const found = await judge(model);
      assert.ok(found > constant, `${model} has ${found}, and the constant ${constant}`);
    }
  });
}

Deno.test("a dozen durations leave room for a longer one, at the same median", async () => {
  const few = await machines(12, 3);
  const fitOf = async (options) => (await fit(few, { ...TO_END, ...options })).fit;
  const trees = await fitOf({ model: "gbt-order" });
  const { mostBeta, ...unbounded } = trees.headState;
  assert.ok(mostBeta > 2 && mostBeta <= Math.sqrt(12 / 2), `the bound is ${mostBeta}`);
  const found = await onNewMachines(trees);
  const learned = await onNewMachines({ ...trees, headState: unbounded });
  const constant = await onNewMachines(await fitOf({ model: "constant" }));
  assert.ok(learned.likelihood < constant.likelihood, "the bound is needed here");
  assert.ok(found.likelihood > constant.likelihood, `${found.likelihood}`);
  found.medians.forEach((median, i) => assert.ok(Math.abs(median / learned.medians[i] - 1) < 1e-5));
  for (const options of [{ effort: "course" }, { family: "log-logistic" }]) {
    assert.equal((await fitOf({ model: "constant", ...options })).headState.mostBeta, undefined);
  }
});
