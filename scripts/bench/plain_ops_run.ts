// One side of the plain-ops benchmark. It has a process to itself, because importing Rowbeat
// replaces TensorFlow.js's kernels: the same code runs on both sides, and only the import differs.
import type { tf as Tf } from "rowbeat";

const [side, timedSteps] = Deno.args;
const { tf } = side === "stock"
  ? { tf: await import("@tensorflow/tfjs") }
  : await import("rowbeat");

const [BATCH, STEPS, WIDTH, TOKENS] = [512, 12, 16, 10];
const WARM_UP = 5;

const weight = (seed: number, ...shape: number[]): Tf.Tensor =>
  tf.variable(tf.randomNormal(shape, 0, 1 / Math.sqrt(shape[0]), "float32", seed));
const embedding = weight(1, TOKENS, WIDTH);
const [widen, narrow] = [weight(2, WIDTH, 2 * WIDTH), weight(3, WIDTH, WIDTH)];
const [mix, query, out] = [weight(4, STEPS, STEPS), weight(5, WIDTH, 1), weight(6, WIDTH, 1)];

/** Multiplies along the last axis. */
function project(x: Tf.Tensor, by: Tf.Tensor): Tf.Tensor {
  const product = tf.matMul(tf.reshape(x, [-1, by.shape[0]]), by);
  return tf.reshape(product, [...x.shape.slice(0, -1), -1]);
}

function normalise(x: Tf.Tensor): Tf.Tensor {
  const { mean, variance } = tf.moments(x, -1, true);
  return tf.mul(tf.sub(x, mean), tf.rsqrt(tf.add(variance, 1e-5)));
}

/** A gated MLP (Liu and others, 2021): half of the channels, mixed over steps, gate the rest. */
function encoder(tokens: Tf.Tensor): Tf.Tensor {
  const x = tf.reshape(tf.gather(embedding, tf.reshape(tokens, [-1])), [BATCH, STEPS, WIDTH]);
  const [content, gate] = tf.split(tf.relu(project(normalise(x), widen)), 2, 2);
  const mixed = tf.transpose(project(tf.transpose(gate, [0, 2, 1]), mix), [0, 2, 1]);
  const y = tf.add(x, project(tf.mul(content, tf.sigmoid(mixed)), narrow));
  const shares = tf.softmax(tf.squeeze(project(y, query), [2])); // [batch, steps]
  return project(tf.sum(tf.mul(y, tf.expandDims(shares, 2)), 1), out);
}

const tokens = tf.randomUniform([BATCH, STEPS], 0, TOKENS, "int32", 7);
const labels = tf.cast(tf.less(tf.slice(tokens, [0, STEPS - 1]), TOKENS / 2), "float32");
const optimiser = tf.train.adam(0.01);
const step = (): number =>
  tf.tidy(() => {
    const loss = (): Tf.Scalar => tf.losses.sigmoidCrossEntropy(labels, encoder(tokens));
    return optimiser.minimize(loss, true)!.dataSync()[0];
  });

const loss = Array.from({ length: WARM_UP }, step).at(-1);
const started = performance.now();
for (let i = 0; i < Number(timedSteps); i++) step();
const milliseconds = (performance.now() - started) / Number(timedSteps);
console.log(JSON.stringify({ loss, milliseconds }));
