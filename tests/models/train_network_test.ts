import assert from "node:assert/strict";
import { dense, meanPool, tf, trainNetwork } from "rowbeat";

const linear = (scope, x) => dense(scope.at("out"), x, { units: 1 });
// The label is 1 for a tenth of the zeros and half of the ones.
const x = Array.from({ length: 200 }, (_, i) => [Number(i >= 100)]);
const labels = x.map(([group], i) => Number(i % (group ? 2 : 10) === 0));

Deno.test("predictions are probabilities at the true rates, and the scope gives the same", () => {
  const { predict, scope } = trainNetwork(linear, { x, labels, epochs: 60 });
  const [low, high] = predict([[0], [1]]);
  assert.ok(Math.abs(low - 0.1) < 0.03 && Math.abs(high - 0.5) < 0.03, `${[low, high]}`);
  assert.equal(tf.sigmoid(linear(scope, tf.tensor([[1]]))).dataSync()[0], high);
});

Deno.test("the seed fixes the result, on sequences too", () => {
  const run = (seed) =>
    trainNetwork((scope, x) => linear(scope, meanPool(x)), {
      x: x.map((row) => [row, row]),
      labels,
      seed,
      epochs: 1,
    }).predict([[[1], [0]]]);
  assert.deepEqual(run(0), run(0));
  assert.notDeepEqual(run(0), run(1));
});

Deno.test("bad examples, labels and logits are refused", () => {
  for (const row of [[], [1, 2], [NaN]]) {
    assert.throws(() => trainNetwork(linear, { x: x.with(3, row), labels }), /all of one shape/);
  }
  for (const bad of [labels.slice(1), labels.with(0, 2)]) {
    assert.throws(() => trainNetwork(linear, { x, labels: bad }), /one label, 0 or 1/);
  }
  const wide = (scope, x) => dense(scope, x, { units: 3 });
  assert.throws(() => trainNetwork(wide, { x, labels }), /shape \[2, 1\], and has \[2, 3\]/);
});
