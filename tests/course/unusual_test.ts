// @ts-nocheck: tests are not held to types
// Correct answers that look unlike the solutions.
import { dense, meanPool, readout, steps, tf } from "rowbeat";
import { tasks } from "../../capstone/checks.ts";
import { writeVerdict } from "../../capstone/solution.ts";

const check = (name, code) => tasks.find((task) => task.name === name)!.check({ [name]: code });

Deno.test("attention may know only the distances between events", () =>
  check("attentionEncoder", (scope, batch) => {
    const x = steps(scope.at("steps"), batch);
    const places = tf.range(0, batch.mask.shape[1]);
    const distances = tf.abs(tf.sub(tf.expandDims(places, 0), tf.expandDims(places, 1)));
    const match = tf.matMul(dense(scope.at("queries"), x, { units: scope.width }), x, false, true);
    const penalty = tf.mul(tf.sub(tf.expandDims(batch.mask, 1), 1), 1e9);
    const weights = tf.softmax(tf.add(tf.sub(match, distances), penalty));
    return readout(scope.at("head"), meanPool(tf.matMul(weights, x), batch), batch);
  }));

Deno.test("a verdict may write its figures in any usual way", () => {
  for (const [ours, theirs] of [[/(?<=\d) to /g, "-"], [/-/g, "−"], [/\b0\./g, "."]]) {
    check("writeVerdict", (given) => writeVerdict(given).map((s) => s.replace(ours, theirs)));
  }
});
