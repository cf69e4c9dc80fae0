// @ts-nocheck: tests are not held to types
import assert from "node:assert/strict";
import { fitThresholds, levelOf, quadraticKappa, standardDeviation } from "rowbeat";
import { seededRandom } from "../../lib/base/mod.ts";
import cases from "../fixtures/kappa.json" with { type: "json" };

/** Levels 0 to 3, with scores that are noisy and shrunk towards the middle. */
function draw(seed, count) {
  const random = seededRandom(seed, "kappa");
  const labels = Array.from({ length: count }, () => Math.min(random.below(4), random.below(5)));
  return { labels, scores: labels.map((label) => 0.8 + 0.3 * (label + random.normal())) };
}
const kappaAt = ({ labels, scores }, thresholds) =>
  quadraticKappa(labels, scores.map((score) => levelOf(score, thresholds)));
const fitted = ({ labels, scores }) => fitThresholds(labels, scores, { levels: 4 });

/** The best thresholds on a grid, by trying them all. */
function searched(sample) {
  const grid = Array.from({ length: 22 }, (_, i) => 0.7 + i * 0.05);
  return grid.flatMap((a, i) =>
    grid.slice(i).flatMap((b, j) => grid.slice(i + j).map((c) => [a, b, c]))
  ).map((cuts) => ({ cuts, kappa: kappaAt(sample, cuts) }))
    .reduce((a, b) => b.kappa > a.kappa ? b : a);
}

Deno.test("kappa matches scikit-learn, with weights and with an unused level", () => {
  for (const { labels, levels, weights, plain, weighted } of cases) {
    assert.ok(Math.abs(quadraticKappa(labels, levels) - plain) < 1e-12);
    assert.ok(
      Math.abs(quadraticKappa(labels, levels, new Float32Array(weights)) - weighted) < 1e-12,
    );
  }
});

Deno.test("thresholds reach the kappa of a full search, far above rounding", () => {
  const sample = draw(0, 3000);
  const kappa = kappaAt(sample, fitted(sample));
  assert.ok(kappa > searched(sample).kappa - 0.005);
  assert.ok(kappa > kappaAt(sample, [0.5, 1.5, 2.5]) + 0.1);
});

Deno.test("on small samples they vary less than the best ones, and do better on new data", () => {
  const fresh = draw(99, 20_000);
  const samples = Array.from({ length: 20 }, (_, seed) => draw(seed, 150));
  const [ours, best] = [samples.map(fitted), samples.map((sample) => searched(sample).cuts)];
  const spread = (all) =>
    [0, 1, 2].reduce((s, k) => s + standardDeviation(all.map((t) => t[k])), 0);
  const total = (all) => all.reduce((sum, cuts) => sum + kappaAt(fresh, cuts), 0);
  assert.ok(spread(ours) < spread(best));
  assert.ok(total(ours) > total(best));
});

Deno.test("thresholds ignore the order of examples, and survive degenerate ones", () => {
  const { labels, scores } = draw(1, 200);
  const tied = scores.map((score) => Math.round(5 * score) / 5);
  assert.deepEqual(
    fitted({ labels, scores: tied }),
    fitted({ labels: labels.toReversed(), scores: tied.toReversed() }),
  );
  assert.deepEqual(fitted({ labels, scores: scores.map(() => 1) }), [0.5, 1.5, 2.5]);
  assert.deepEqual(fitted({ labels: [2, 2], scores: [1, 3] }), [0.5, 1.5, 2.5]);
  assert.deepEqual(fitted({ labels: [], scores: [] }), [0.5, 1.5, 2.5]);
  assert.deepEqual(fitted({ labels: [1, 1, 2], scores: [0, 1, 3] }), [-Infinity, 2, Infinity]);
});
