// @ts-nocheck: tests are not held to types
import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  ascendingOrder,
  averagePrecision,
  hitsAtK,
  mean,
  quantile,
  rankScores,
  rocAuc,
  standardDeviation,
} from "../../lib/stats/mod.ts";
import cases from "../fixtures/metrics.json" with { type: "json" };

const close = (found: number, wanted: number) =>
  assert.ok(Math.abs(found - wanted) < 1e-12, `${found} is not ${wanted}`);

for (const recorded of cases) {
  Deno.test(`metrics match scikit-learn and NumPy: ${recorded.name}`, () => {
    const weights = new Float32Array(recorded.weights);
    for (const scores of [recorded.scores, new Float32Array(recorded.scores)]) {
      const ranking = rankScores(recorded.labels, scores);
      close(rocAuc(ranking), recorded.auc);
      close(averagePrecision(ranking), recorded.precision);
      close(rocAuc(ranking, weights), recorded.weightedAuc);
      close(averagePrecision(ranking, weights), recorded.weightedPrecision);
    }
    close(mean(recorded.scores), recorded.mean);
    close(standardDeviation(recorded.scores), recorded.deviation);
    for (const [share, value] of recorded.quantiles) close(quantile(recorded.scores, share), value);
  });
}

Deno.test("the radix sort agrees with a stable comparison sort", async () => {
  const value = fc.oneof(fc.double(), fc.float(), fc.constantFrom(0, -0, 1, -1, NaN, -Infinity));
  await fc.assert(
    fc.property(fc.array(value, { size: "medium" }), (list) => {
      for (const values of [new Float32Array(list), new Float64Array(list)]) {
        const wanted = [...values.keys()].sort((a, b) =>
          +isNaN(values[a]) - +isNaN(values[b]) || values[a] - values[b] || 0
        );
        assert.deepEqual([...ascendingOrder(values)], wanted);
      }
    }),
    { seed: 0 },
  );
});

Deno.test("metrics are NaN when a class is absent or has no weight", () => {
  for (const metric of [rocAuc, averagePrecision]) {
    for (const labels of [[], [0, 0], [1, 1]]) {
      assert.equal(metric(rankScores(labels, labels)), NaN);
    }
    assert.equal(metric(rankScores([0, 1], [1, 2]), new Float32Array([0, 1])), NaN);
  }
});

Deno.test("tied examples share the last places, whatever their order", () => {
  const ranking = rankScores([0, 1, 1, 1], [5, 5, 9, 5]);
  assert.deepEqual([0, 1, 2, 3, 80].map((k) => hitsAtK(ranking, k)), [
    0,
    1,
    1 + 2 / 3,
    1 + 4 / 3,
    3,
  ]);
  const labels = Array.from({ length: 400 }, (_, i) => Number(i < 100));
  assert.equal(hitsAtK(rankScores(labels, labels.map(() => 0.5)), 80), 20);
});

Deno.test("a quantile at a whole place is that place of the sorted values", async () => {
  const value = fc.oneof(fc.integer({ min: 1, max: 4 }), fc.double({ min: 1, noNaN: true }));
  // Past 600 values, the selection starts from a sample.
  const lists = fc.array(value, { minLength: 1025, maxLength: 1025 });
  await fc.assert(
    fc.property(lists, fc.nat(1024), (values, place) => {
      const sorted = Float64Array.from(values).sort();
      assert.equal(quantile(values, place / 1024), sorted[place]);
      const between = quantile(values, Math.max(0, place - 0.5) / 1024);
      const [low, high] = [sorted[Math.max(0, place - 1)], sorted[place]];
      assert.equal(between, low === high ? low : low + (high - low) / 2);
    }),
    { seed: 1, numRuns: 30 },
  );
});

Deno.test("summaries of one value, of none and of NaN", () => {
  assert.equal(standardDeviation([3]), 0);
  assert.equal(quantile([3], 0.3), 3);
  for (const values of [[], [1, 2, NaN]]) {
    assert.deepEqual([mean(values), standardDeviation(values), quantile(values, 0)], [
      NaN,
      NaN,
      NaN,
    ]);
  }
});

Deno.test("bad input to a metric is named", () => {
  assert.throws(() => rankScores([0], [1, 2]), /2 scores and 1 labels/);
  assert.throws(() => rankScores([0, 1], [1, NaN]), /example 1 has the score NaN/);
  assert.throws(() => rankScores([2], [1]), /the label 2/);
  assert.throws(() => rocAuc(rankScores([1], [1]), new Float32Array(2)), /2 weights/);
  assert.throws(() => hitsAtK(rankScores([1], [1]), -1), /not -1/);
  assert.throws(() => quantile([1], 50), /not 50/);
});
