// @ts-nocheck: tests are not held to types
// The default dates and as-of stop where steady activity ends.
import assert from "node:assert/strict";
import { parseResults, readDataset, resultsText, score, verdict } from "rowbeat";
import { seededRandom } from "../../lib/base/mod.ts";
import { settingsOf } from "../../lib/fits/options.ts";
import { planRun } from "../../lib/study/plan.ts";
import { capstone, fit } from "../at_course.ts";

/** 300 simulated customers over 100 days, of whom a third leave. Times are in days. */
const random = seededRandom(0, "log end");
const VISITS = Array.from({ length: 300 }, (_, i) => {
  const leaves = i % 3 ? 100 : 10 + random.below(90);
  return Array.from({ length: leaves }, (_, day) => day + random.uniform())
    .filter(() => random.uniform() < 0.25).map((time) => ({ id: `c${i}`, time }));
}).flat();
const AHEAD = { id: "c1", time: 125 };

const instant = (days) => new Date(Date.UTC(2024, 0, 1) + Math.floor(days * 1440) * 60_000);
const withDates = (rows) => rows.map((row) => ({ ...row, time: instant(row.time) }));
const dated = (rows) => readDataset(withDates(rows));
const before = (end) => VISITS.filter(({ time }) => time < end);
const weekly = (rows) => rows.map(({ id, time }) => ({ id, time: 7 * Math.floor(time / 7) }));

async function fitAndScore(data, options = {}) {
  const notes = [];
  const onNote = (note) => notes.push(note);
  const model = await fit(data, { model: "gbt", horizon: "7d", onNote, ...options });
  const scores = (await score(model, data, { onNote })).objects();
  return { scores, notes: notes.filter((note) => /Steady/.test(note)) };
}

function plan(data, options = {}) {
  const notes = [];
  const onNote = (note) => notes.push(note);
  const given = settingsOf({ effort: "course", horizon: "7d", onNote, ...options });
  const tests = planRun(data, given).splits.map(({ date, test }) => [date, test.labels]);
  return { tests, notes: notes.join("\n") };
}

for (
  const [name, clean, rows, said] of [
    ["a row dated ahead", VISITS, [...VISITS, AHEAD], /2024-04-10.*1 row: "c1" at 2024-05-05/],
    ["a cut at 02:00", before(99), before(99 + 1 / 12), /ends at 2024-04-09,/],
    [
      "an unfinished week",
      weekly(before(91)),
      weekly(before(94)),
      /fewer than usual, up to 2024-04-01/,
    ],
  ]
) {
  Deno.test(`${name} changes no default date, label or score`, async () => {
    const [whole, thin] = [await dated(clean), await dated(rows)];
    for (const options of [{}, { model: "gbt-when", effort: "quick" }]) {
      const [wanted, found] = [await fitAndScore(whole, options), await fitAndScore(thin, options)];
      assert.deepEqual(found.scores, wanted.scores);
      assert.deepEqual([wanted.notes.length, found.notes.length], [0, 2]);
      assert.match(found.notes[1], said);
    }
    const wait = { target: "time-to:next", horizon: undefined };
    for (const options of [{}, wait, { effort: "quick" }, { ...wait, effort: "quick" }]) {
      assert.deepEqual(plan(thin, options).tests, plan(whole, options).tests);
    }
    assert.match(plan(thin).notes, said);
  });
}

Deno.test("given dates may reach the last row, and --log-end replaces the rule", async () => {
  const data = await dated([...VISITS, AHEAD]);
  assert.match(plan(data, { dates: ["2024-04-08"] }).notes, /counts as complete/);
  assert.doesNotMatch(plan(data, { dates: ["2024-04-01"] }).notes, /Steady/);
  assert.throws(() => plan(data, { dates: ["2024-05-01"] }), /log's end, 2024-05-06/);
  const { tests, notes } = plan(data, { logEnd: "2024-04-12" });
  assert.equal(tests[1][0], "2024-04-05");
  assert.doesNotMatch(notes, /Steady/);
  const model = await fit(data, { model: "gbt", horizon: "7d", asOf: "2024-04-12" });
  assert.equal(model.asOf, "2024-04-12");
});

Deno.test("open cases and occurrences are scored up to the last row of an unfinished day", async () => {
  const morning = [
    { id: "c4", time: 50, event: "close" },
    { id: "c2", time: 99.2, event: "close" },
    { id: "new", time: 99.2, event: "visit" },
    { id: "new", time: 99.3, event: "visit" },
  ];
  const visits = before(99.4).map((row) => ({ ...row, event: "visit" }));
  const data = await readDataset(withDates([...visits, ...morning]));
  const scored = async (options) => {
    const model = await fit(data, { model: "gbt", horizon: "7d", ...options });
    assert.equal(model.asOf, "2024-04-09");
    const ids = (await score(model, data)).array("id");
    return ["c2", "new"].map((id) => ids.includes(id));
  };
  assert.deepEqual(await scored({}), [true, false]);
  assert.deepEqual(await scored({ until: ["close"] }), [false, true]);
  assert.deepEqual(await scored({ target: "time-to:close" }), [false, true]);
  assert.deepEqual(await scored({ at: "visit", target: "next:visit" }), [true, true]);
});

Deno.test("labelled readings are scored at the last one, whichever way a model reads them", async () => {
  const draws = seededRandom(0, "sensors");
  const readings = Array.from({ length: 30 * 106 }, (_, i) => (
    { id: `s${i % 30}`, time: Math.floor(i / 30) / 24, x: draws.normal() }
  ));
  const labels = readings.filter((_, i) => i % 7 === 0)
    .map(({ id, time, x }) => ({ id, time: time + 0.01, y: +(x > 0) }));
  const read = (options) => readDataset(withDates(readings), { values: ["x"], ...options });
  const [labelled, data] = [await read({ labels: withDates(labels) }), await read()];
  for (const name of ["gru", "gbt-order"]) {
    const model = await fit(labelled, { model: name, effort: "quick", epochs: 1, jobs: 1 });
    const notes = [];
    await score(model, data, { onNote: (note) => notes.push(note) });
    assert.match(notes.join("\n"), /Scored 30 as of 2024-01-05T09:00/);
  }
});

Deno.test("one mistyped year moves no default date of durations or of labels", async () => {
  const datesOf = (data, options) =>
    plan(data, { horizon: undefined, ...options }).tests.map(([date]) => date);
  const wait = { target: "time-to:next" };
  assert.deepEqual(
    datesOf(await dated([...VISITS, { id: "c1", time: -19_000 }]), wait),
    datesOf(await dated(VISITS), wait),
  );
  const labels = withDates(VISITS.slice(0, 2000).map((row, i) => ({ ...row, y: i % 2 })))
    .filter((row, i, all) => +row.time !== +all[i - 1]?.time);
  const labelled = async (rows) =>
    datesOf(await readDataset(withDates(rows), { labels }), { effort: "quick" });
  const wanted = await labelled(VISITS);
  assert.match(wanted[0], /^2024-/);
  assert.deepEqual(await labelled([...VISITS, { id: "c1", time: 27_000 }]), wanted);
});

Deno.test("on numeric time everyone is scored at the log's end, not at their own", async () => {
  const days = VISITS.map(({ id, time }) => ({ id, time: Math.floor(time) }));
  const data = await readDataset([...days, AHEAD]);
  for (const asked of [{ horizon: 7 }, { target: "time-to:next", model: "linear", epochs: 1 }]) {
    const model = await fit(data, { model: "gbt", ...asked });
    assert.equal(model.asOf, "100");
    assert.deepEqual(
      (await score(model, data)).objects(),
      (await score(model, data, { asOf: 100 })).objects(),
    );
  }
});

Deno.test("with four positives, findings are means of the folds that have both classes", async () => {
  const labels = Array.from({ length: 60 }, (_, i) => ({ id: `c${i}`, y: Number(i % 15 === 0) }));
  const data = await readDataset(before(30), { labels });
  const run = await capstone(data, {
    models: ["gbt", "static", "bag"],
    seeds: 1,
    epochs: 1,
    jobs: 1,
  });
  const results = parseResults(resultsText(run));
  const aucs = (name) => results.rows.filter(({ model }) => model === name).map(({ auc }) => auc);
  const mean = (name) => aucs(name).reduce((sum, auc) => sum + auc) / 4;
  assert.equal(aucs("gbt").filter((auc) => auc === null).length, 1);
  const { answer, gap, dates } = results.findings.events;
  assert.deepEqual([answer, dates.length], ["unclear", 4]);
  assert.ok(Math.abs(gap - (mean("bag") - mean("static"))) < 1e-6);
  assert.match(verdict(results).join(" "), /only 4 positives/);
});

Deno.test("machines that count their own cycles do not all last until the longest life", async () => {
  const machines = (startOf) =>
    readDataset(
      Array.from({ length: 30 }, (_, id) =>
        Array.from({ length: 10 + id }, (_, cycle) => (
          { id, time: startOf(id) + cycle, event: id % 2 && cycle === 9 + id ? "fail" : "run" }
        ))).flat(),
    );
  const options = { target: "time-to:fail", model: "gbt" };
  const own = await machines(() => 1);
  await assert.rejects(fit(own, options), /its own time from 1, and 14 stop early/);
  assert.equal((await fit(own, { ...options, logEnd: 40 })).asOf, "40");
  assert.equal((await fit(await machines((id) => id), options)).name, "gbt");
});
