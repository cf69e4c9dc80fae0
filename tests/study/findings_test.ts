// @ts-nocheck: tests are not held to types
import assert from "node:assert/strict";
import { capstone, simulateCompany, simulateWorld, startWorkers } from "rowbeat";
import { permute } from "../../lib/features/mod.ts";
import { contestsOf } from "../../lib/study/findings/contests.ts";
import { roomToGrow } from "../../lib/study/findings/limits.ts";
import { planRun } from "../../lib/study/plan.ts";
import { settingsOf } from "../../lib/fits/options.ts";
import { answerOf } from "../../lib/study/findings/findings.ts";

Deno.test("an interval is read against zero and the margin", () => {
  const answer = (low, high) => answerOf({ gap: (low + high) / 2, low, high }, 0.01);
  assert.equal(answer(0.001, 0.03), "better");
  assert.equal(answer(-0.03, -0.001), "worse");
  assert.equal(answer(0.001, 0.009), "same");
  assert.equal(answer(-0.009, 0.009), "same");
  assert.equal(answer(-0.001, 0.02), "unclear");
});

Deno.test("a twin's contents move within each sequence, and its times stay", () => {
  const tokens = Int32Array.from({ length: 20 }, (_, i) => i);
  const numbers = Float32Array.from([...tokens].flatMap((token) => [token / 32, token]));
  const offsets = Int32Array.of(0, 9, 20);
  const twin = permute(
    { offsets, steps: 11, tokens, numbers, width: 2, vocabulary: 20 },
    { moves: "contents", seed: 0 },
  );
  assert.notDeepEqual(twin.tokens, tokens);
  assert.deepEqual(twin.tokens.slice(0, 9).sort(), tokens.slice(0, 9));
  assert.deepEqual([...twin.numbers], [...twin.tokens].flatMap((token, i) => [i / 32, token]));
});

Deno.test("findings say why they cannot answer", async (t) => {
  await using workers = startWorkers(1);
  const quick = { workers, seeds: 2, epochs: 1, models: ["gbt", "bag", "cnn"] };

  await t.step("too few positives, and a missing model", async () => {
    const { findings } = await capstone(simulateCompany({ customers: 900 }), quick);
    assert.equal(findings?.ship.answer, "unclear");
    assert.match(findings?.ship.reason ?? "", /only \d+ positives/);
    assert.equal(findings?.events.gap, null);
    assert.match(findings?.events.reason ?? "", /static/);
  });

  await t.step("tied timestamps, unless a column breaks the ties", async () => {
    const data = simulateCompany({ customers: 4000 });
    const year = 365 * 86_400_000;
    const log = { ...data.log, times: data.log.times.map((t) => Math.floor(t / year) * year) };
    const options = { ...quick, dates: ["2024-06-01"], metric: "pr-auc" };
    const { findings, metrics } = await capstone({ ...data, log }, options);
    assert.equal(metrics[0].key, "prAuc");
    assert.match(findings?.order.reason ?? "", /share a timestamp/);
    assert.equal(findings?.ship.reason, undefined);
    const ordered = await capstone({ ...data, log: { ...log, tiebreak: true } }, options);
    assert.equal(ordered.findings?.order.reason, undefined);
  });
});

Deno.test("contests go by view, and in the course by role", () => {
  const trials = [
    ["static", "row", "row", "network"],
    ["gbt-what", "wide", "what", "trees"],
    ["bag", "bag", "when", "network"],
    ["gru", "encoder", "order", "network"],
    ["gru twin", "twin", "order", "network"],
  ].map(([name, role, view, kind]) => ({ model: { name, role, view, learner: { kind } } }));
  const at = (effort) => contestsOf({ settings: { effort } }, trials);
  const sides = ({ challengers, rivals }) => [challengers, rivals(challengers[0])];
  for (const effort of ["quick", "standard", "thorough"]) {
    const { events, timing, order, ship } = at(effort);
    assert.deepEqual(sides(events), [["bag"], ["static"]]);
    assert.deepEqual(sides(timing), [["bag"], ["static", "gbt-what"]]);
    assert.deepEqual(sides(order), [["gru"], ["gru twin", "static", "gbt-what", "bag"]]);
    assert.deepEqual(sides(ship), [["static", "bag", "gru"], ["gbt-what"]]);
  }
  const { events, timing, order } = at("course");
  assert.deepEqual(sides(events), [["bag"], ["static"]]);
  assert.deepEqual(sides(order), [["gru"], ["gru twin", "bag"]]);
  assert.match(timing.lacks, /timing from order/);
});

Deno.test("a view gets no credit for beating a weaker kind of learner", () => {
  const confounded = (...baselines) => {
    const trials = [["gbt-when", "when", "trees"], ...baselines]
      .map(([name, view, kind]) => ({ model: { name, view, learner: { kind } } }));
    return contestsOf({ settings: { effort: "quick" } }, trials).events.confounded("gbt-when");
  };
  assert.match(confounded(["static", "row", "network"]), /may just be the better learner/);
  assert.equal(confounded(["static", "row", "network"], ["gbt-row", "row", "trees"]), undefined);
});

Deno.test("no gap is too small to matter if the run could not have found a larger one", async () => {
  const { data, options } = simulateWorld({ kind: "channels", entities: 400 });
  const order = async (given) => {
    const run = { effort: "course", models: ["bag", "cnn"], seeds: 3, epochs: 1, width: 4 };
    return (await capstone(data, { ...options, ...run, margin: 0.5, jobs: 1, ...given })).findings
      .order;
  };
  assert.equal((await order({ length: 16 })).answer, "same");
  const cut = await order({ length: 4 });
  assert.equal(cut.answer, "unclear");
  assert.match(cut.reason, /histories are longer than cnn reads/);
});

Deno.test("unused data is a reason for doubt, unless the curve is flat", () => {
  const { data, options } = simulateWorld({ kind: "channels", entities: 200 });
  const plan = planRun(data, settingsOf({ ...options, effort: "course", models: ["cnn"] }));
  const doubt = (share, curve) => {
    const gaps = curve?.map((value) => [[{ value, draws: new Float64Array(4).fill(value) }]]);
    const trial = { model: plan.models[0], split: plan.splits[0], share };
    return roomToGrow([trial], { plan, runs: { data: gaps && { gaps } }, gap: 0 });
  };
  assert.match(doubt(0.25), /learned from 25\.0%/);
  assert.match(doubt(0.25, [-0.04, -0.02, 0]), /more might have helped/);
  assert.equal(doubt(0.25, [0, 0, 0]), undefined);
  assert.equal(doubt(1, [-0.04, -0.02, 0]), undefined);
});
