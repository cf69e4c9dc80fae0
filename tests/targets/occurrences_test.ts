// @ts-nocheck: tests are not held to types
import assert from "node:assert/strict";
import { score } from "rowbeat";
import { seededRandom } from "../../lib/base/mod.ts";
import { backtest, foldSplits } from "../../lib/splits/mod.ts";
import { parseTarget } from "../../lib/targets/mod.ts";
import { bakeoff, capstone, fit } from "../at_course.ts";
import { readDataset } from "../../lib/read/mod.ts";
import { datasetOf } from "../splits/logs.ts";

const _ = NaN;
const GRADES = { target: "value:amount", at: "assess", levels: 4 };

/** Each child plays and is assessed five times, for a random grade or one that follows the play. */
function game({ learnable }) {
  const random = seededRandom(0, "game");
  const rows = [];
  for (let child = 0; child < 150; child++) {
    const skill = random.below(4);
    for (let time = 10 + random.below(9), i = 0; i < 5; i++, time += 5 + random.below(9)) {
      const grade = i === 4 && child < 10 ? _ : learnable ? skill : random.below(4);
      for (let k = 0; k <= skill; k++) rows.push([`c${child}`, time - 1 - k, "play", _]);
      // Half of the grades are on the occurrence's own row, and half on a later one.
      rows.push([`c${child}`, time, "assess", child % 2 ? grade : _]);
      rows.push([`c${child}`, time + 0.5, "finish", child % 2 ? _ : grade]);
    }
  }
  return rows;
}

Deno.test("counts and visits are capped levels of a window that excludes its end", () => {
  const data = datasetOf([0, 5, 5, 7, 10].map((time, i) => ["a", time, i === 3 ? "view" : "buy"]));
  const level = (target, levels, horizon = 5) =>
    parseTarget(data, { target, levels, horizon }).label(0, 5)[0];
  assert.deepEqual(
    [
      level("visits"),
      level("count:buy"),
      level("count:view"),
      level("count:*"),
      level("visits", 2),
    ],
    [2, 2, 1, 3, 1],
  );
  assert.equal(level("visits", 9, 6), 3);
});

Deno.test("a value comes from the occurrence or what follows, and the last one may be open", () => {
  const data = datasetOf([
    ["a", 1, "play", 0],
    ["a", 2, "assess", _],
    ["a", 3, "finish", 3],
    ["a", 4, "assess", _],
    ["a", 5, "play", 2],
    ["a", 5, "assess", 1],
    ["a", 6, "assess", _],
    ["b", 1, "assess", 2],
  ]);
  const { splits, scoring, notes } = parseTarget(data, GRADES);
  const examples = splits.all();
  assert.deepEqual([[...examples.times], [...examples.labels.data]], [[2, 5], [3, 1]]);
  assert.match(notes({ examples, describe: () => "" }).at(-1), /no history before them: 1/);
  assert.deepEqual([7, 3, 3.5].map((known) => [...scoring.at(known).times]), [[6], [2], []]);
  assert.throws(() => parseTarget(data, { ...GRADES, levels: 3 }), /from 0 to 2, and one is 3/);
  assert.throws(() => parseTarget(data, { ...GRADES, at: undefined }), /Name it with --at/);
  assert.throws(() => parseTarget(data, { ...GRADES, target: "value:x" }), /Add it to --values/);
});

Deno.test("a tiebreak says whose value it is, where a finish and a retake share a day", async () => {
  const rows = [[0, "join"], [1, "assess"], [2, "finish", 30], [2, "assess"], [3, "finish", 90]]
    .map(([time, event, amount], key) => ({ id: "a", time, event, amount, key }));
  const data = await readDataset(rows, { values: ["amount"], tiebreak: "key" });
  const { times, labels } = parseTarget(data, { ...GRADES, levels: undefined }).splits.all();
  assert.deepEqual([[...times], [...labels.data]], [[1, 2], [30, 90]]);
});

Deno.test("a window opens just after its occurrence, and includes its last instant", () => {
  const data = datasetOf([0, 1, 1, 31, 32].map((time) => ["a", time, "buy"]));
  const target = parseTarget(data, { target: "count:buy", at: "buy", horizon: 30 });
  assert.deepEqual(target.label(0, 1), [1]);
  const closed = (known) => [...target.splits.training(known).examples.times];
  assert.deepEqual([31, 32].map(closed), [[], [1]]);
});

Deno.test("nothing from the cut-off on reaches training at occurrences", async () => {
  const rows = game({ learnable: true });
  const asked = { target: "count:play", at: "assess", horizon: 8 };
  const [whole, past] = [rows, rows.filter(([, time]) => time < 40)].map((kept) => datasetOf(kept));
  for (const [model, effort] of [["gbt", "course"], ["gbt-when", "quick"]]) {
    const options = { ...asked, model, effort, asOf: 40, logEnd: 80 };
    assert.deepEqual((await fit(whole, options)).fit, (await fit(past, options)).fit);
  }
  const target = parseTarget(whole, asked);
  const { train, test } = backtest(whole, { target, cutOff: 40, logEnd: 80, trainRows: 1e4 });
  assert.equal(Math.max(...train.examples.times), 31);
  assert.deepEqual([Math.min(...test.times), Math.max(...test.times)], [40, 47]);
  assert.throws(() => backtest(whole, { target, cutOff: 70, logEnd: 80 }), /twice for --at/);
});

Deno.test("a grade does not leak into its own example, nor an entity across folds", async () => {
  const kappaOf = async (data) => {
    const { rows } = await bakeoff(data, {
      ...GRADES,
      models: ["gbt"],
      seeds: 1,
      folds: 3,
      jobs: 1,
    });
    return rows.reduce((sum, { kappa }) => sum + kappa, 0) / rows.length;
  };
  const data = datasetOf(game({ learnable: false }));
  assert.ok(Math.abs(await kappaOf(data)) < 0.12);
  assert.ok(await kappaOf(datasetOf(game({ learnable: true }))) > 0.9);
  const target = parseTarget(data, GRADES);
  for (const { train, test } of foldSplits(data, { target, folds: 3, trainRows: 1e4 })) {
    assert.ok(new Set(train.examples.entities).isDisjointFrom(new Set(test.entities)));
  }
});

Deno.test("score gives the open occurrences, whatever comes at or after them", async () => {
  const rows = game({ learnable: true });
  const model = await fit(datasetOf(rows), { ...GRADES, model: "gru", epochs: 2 });
  const scores = await score(model, datasetOf(rows));
  assert.deepEqual([scores.columnNames(), scores.numRows()], [
    ["id", "time", "score", "level"],
    10,
  ]);
  const later = scores.objects().map(({ id, time }) => [id, Number(time), "play", _]);
  assert.deepEqual(
    (await score(model, datasetOf([...rows, ...later]))).objects(),
    scores.objects(),
  );
});

Deno.test("a capstone at occurrences has findings, and no brief to pick anyone twice", async () => {
  const results = await capstone(datasetOf(game({ learnable: true })), {
    ...{ target: "next:assess", at: "assess", horizon: 9, dates: [40] },
    ...{ models: ["gbt", "static"], seeds: 1, epochs: 1, jobs: 1 },
  });
  assert.ok(Number.isFinite(results.findings.ship.gap));
  assert.equal(results.brief, undefined);
});

Deno.test("options that do not suit the target are refused", async () => {
  const data = datasetOf(game({ learnable: true }));
  const refused = (options, words) =>
    assert.rejects(fit(data, { model: "gbt", ...options }), words);
  await refused({ target: "inactive", horizon: 5, levels: 3 }, /--levels with inactive/);
  await refused({ target: "time-to:next", at: "assess" }, /--at with time-to/);
  await refused({ ...GRADES, horizon: 5 }, /--horizon with value/);
  await refused(
    { target: "visits", horizon: 5, at: "assess", snapshots: 2 },
    /--snapshots with --at/,
  );
});
