// Each classic mistake, as it is written with Rowbeat's layers and with plain ops.
const encoder = (task: string, message: RegExp) => (summary: string) => ({
  task,
  message,
  code: `import * as rowbeat from "rowbeat";
export function ${task}(scope: Scope, batch: Batch): tf.Tensor {
  const { attention, maxPool } = rowbeat;
  const { mask, length } = batch;
  const inverted = tf.sub(1, mask);
  const x = sharedSteps(scope, batch);
  const placed = () => addPositions(scope.at("positions"), x, { length, mask });
  const fired = (mask?: tf.Tensor) => convolution(scope.at("c"), x, { size: 3, relu: true, mask });
  const states = (mask?: tf.Tensor) => gru(scope.at("gru"), x, { mask });
  const block = (x: tf.Tensor, mask?: tf.Tensor) =>
    tf.add(x, attention(scope.at("attention"), x, { heads: 2, mask }));
  const plainBlock = (x: tf.Tensor, blocked: tf.Tensor) => {
    const [q, k, v] = ["q", "k", "v"].map((name) => dense(scope.at(name), x, { units: 16 }));
    const match = tf.add(tf.matMul(q, k, false, true), tf.mul(tf.expandDims(blocked, 1), -1e9));
    return tf.add(x, tf.matMul(tf.softmax(match), v));
  };
  return sharedHead(scope, ${summary}, batch);
}`,
});

export const mistakes: { task: string; code: string; message: RegExp }[] = [
  ...[
    "maxPool(fired())",
    "tf.max(fired(), 1)",
    "tf.max(convolution(scope.at('c'), x, { size: 3, mask }), 1)",
    "tf.mean(fired(mask), 1)",
  ].map(encoder("cnnEncoder", /padding won the max pool/)),
  ...[
    "maxPool(fired(mask), { mask: inverted })",
    "maxPool(fired(inverted), { mask: inverted })",
    "tf.max(tf.add(fired(), tf.mul(tf.expandDims(mask, -1), -1e9)), 1)",
  ].map(encoder("cnnEncoder", /mask is inverted/)),
  ...[
    "tf.squeeze(tf.slice(states(mask), [0, 0, 0], [-1, 1, -1]), [1])",
    "tf.unstack(states(), 1)[0]",
    "lastStep(tf.reverse(states(mask), 1))",
    // Step count - 1, which is right when the padding is on the right.
    "tf.sum(tf.mul(states(mask), tf.expandDims(tf.oneHot(" +
    "tf.cast(tf.sub(tf.sum(mask, 1), 1), 'int32'), mask.shape[1]!), -1)), 1)",
  ].map(encoder("gruEncoder", /read at the wrong end/)),
  ...[
    "lastStep(states(inverted), { mask: inverted })",
    "lastStep(states(inverted))",
  ].map(encoder("gruEncoder", /mask is inverted/)),
  ...[
    "lastStep(states())",
    "tf.mean(states(mask), 1)",
  ].map(encoder("gruEncoder", /ran across padding, or its states were pooled over padding/)),
  ...[
    "meanPool(block(placed(), mask))",
    "tf.mean(block(placed(), mask), 1)",
    "meanPool(block(placed()), { mask })",
  ].map(encoder("attentionEncoder", /padding was attended to or pooled over/)),
  ...[
    "meanPool(block(placed(), inverted), { mask })",
    "meanPool(block(placed(), mask), { mask: inverted })",
    "meanPool(plainBlock(placed(), mask), { mask })",
  ].map(encoder("attentionEncoder", /mask is inverted/)),
  ...[
    "meanPool(block(x, mask), { mask })",
    "meanPool(plainBlock(x, inverted), { mask })",
    "meanPool(addPositions(scope.at('late'), block(x, mask), { length, mask }), { mask })",
  ].map(encoder("attentionEncoder", /no positions/)),
  encoder("cnnEncoder", /0 times Infinity/)(
    "tf.max(tf.add(fired(), tf.mul(tf.expandDims(inverted, -1), -Infinity)), 1)",
  ),
  encoder("cnnEncoder", /not a maximum/)("meanPool(fired(), { mask })"),
  encoder("cnnEncoder", /"maxPool".* is not a tensor/)("maxPool(fired() + x, { mask })"),
  encoder("cnnEncoder", /drawn afresh/)(
    "maxPool(tf.conv1d(x, tf.randomNormal([3, 16, 16], 0, 1, 'float32', " +
      "globalThis.calls = (globalThis.calls ?? 0) + 1), 1, 'same'), { mask })",
  ),
  {
    task: "gruEncoder",
    message: /Return logits/,
    code: `export function gruEncoder(scope: Scope, batch: Batch): tf.Tensor {
  const states = gru(scope.at("gru"), sharedSteps(scope, batch), batch);
  return tf.sigmoid(sharedHead(scope, lastStep(states, batch), batch));
}`,
  },
  {
    task: "writeVerdict",
    code: `export function writeVerdict({ ship }: Evidence): string[] {
  return ["Ship " + ship.baseline, "", "", ""];
}`,
    message: /must start "Ship my gru"/,
  },
  encoder("attentionEncoder", /the length to give addPositions/)(
    "meanPool(block(addPositions(scope.at('p'), x, { length: mask.shape[1]! }), mask), { mask })",
  ),
  {
    task: "runShuffle",
    message: /"my bag" has no twin/,
    code: `export async function runShuffle(data: Dataset, { encoders, settings }: Trial) {
  const models = ["gbt", ...CONTROLS, ...encoders.map((name) => mine(name))];
  const results = await capstone(data, { ...settings, models });
  const costs = results.order!.map(({ model }) => {
    const dates = results.order!.filter((row) => row.model === model);
    const shuffleCost = mean(dates.map(({ asIs, shuffled }) => asIs - shuffled));
    return { model, shuffleCost, twinCost: mean(dates.map(({ asIs, twin }) => asIs - twin!)) };
  });
  return { results, costs };
}`,
  },
];
