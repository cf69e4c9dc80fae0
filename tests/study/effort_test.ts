// @ts-nocheck: tests are not held to types
import assert from "node:assert/strict";
import { table } from "arquero";
import {
  bakeoff,
  fit,
  mean,
  readDataset,
  resultsText,
  score,
  seededRandom,
  simulateCompany,
} from "rowbeat";
import { encodeSaved } from "../../lib/fits/mod.ts";
import { EFFORTS } from "../../lib/models/mod.ts";

/** Simulated events on 60 days. Who has just had `a` tends to have `c`; `future` redraws the last ten. */
function events(future = 0) {
  const rows = [];
  for (let user = 0; user < 250; user++) {
    let last = "b";
    for (let day = 0; day < 60; day++) {
      const random = seededRandom(day < 50 ? 0 : future, `${user} ${day}`);
      if (day > 0 && random.uniform() < 0.7) continue;
      last = random.uniform() < (last === "a" ? 0.4 : 0.05) ? "c" : "ab"[random.below(2)];
      rows.push({ id: `u${user}`, time: day, event: last });
    }
  }
  return rows;
}

const QUESTION = { target: "next:c", horizon: 10, logEnd: 60 };
const SMALL = { width: 4, length: 6, epochs: 3 };

Deno.test("other test labels change the scores and no choice", async () => {
  const models = ["gbt-order", "linear-when", "gru", "auto"];
  const run = async (future) =>
    bakeoff(await readDataset(events(future)), {
      ...QUESTION,
      ...SMALL,
      models,
      dates: [50],
      seeds: 1,
    });
  const [one, other] = [await run(1), await run(2)];
  assert.equal(one.settings.effort, "standard");
  assert.ok(one.choices.find(({ model }) => model === "gbt-order").tried > 1);
  assert.deepEqual(one.choices, other.choices);
  assert.notEqual(one.rows[0].auc, other.rows[0].auc);
});

Deno.test("a fit learns nothing from entities that have no label", async () => {
  const ids = Array.from({ length: 150 }, (_, user) => `u${user}`);
  const labels = table({ id: ids, y: ids.map((_, user) => user % 3 === 0 ? 1 : 0) });
  const known = events().filter(({ id }) => ids.includes(id));
  const learned = async (rows) => {
    const data = await readDataset(rows, { labels });
    const { fit: state, choice } = await fit(data, { ...SMALL, effort: "quick", jobs: 1 });
    return encodeSaved({ state, choice });
  };
  const others = events().filter(({ id }) => !ids.includes(id)).map((row) => ({
    ...row,
    event: "a",
  }));
  assert.deepEqual(await learned([...known, ...others]), await learned(known));
});

Deno.test("a tuned run has the same bytes for any number of workers", async () => {
  const data = await readDataset(events());
  const options = {
    ...QUESTION,
    ...SMALL,
    effort: "quick",
    models: ["auto"],
    dates: [50],
    seeds: 1,
  };
  const [one, two] = [
    await bakeoff(data, { ...options, jobs: 1 }),
    await bakeoff(data, { ...options, jobs: 2 }),
  ];
  assert.equal(resultsText(one), resultsText(two));
});

Deno.test("on labels that are noise, auto stays near the base rate", async () => {
  const random = seededRandom(4);
  const ids = Array.from({ length: 250 }, (_, user) => `u${user}`);
  const y = random.shuffle(ids.map((_, user) => Number(user < 25)));
  const data = await readDataset(events(), { labels: table({ id: ids, y }) });
  const scores = (await score(await fit(data, { effort: "quick" }), data)).array("y");
  assert.ok(Math.abs(mean(scores) - 0.1) < 0.03, `${mean(scores)}`);
  assert.ok(Math.max(...scores) < 0.35, `${Math.max(...scores)}`);
});

Deno.test("a run says what it will do, and only the simulated company is run as in the course", async () => {
  const notes = [];
  const options = { models: ["gbt"], seeds: 1, onNote: (note) => notes.push(note) };
  const company = await bakeoff(simulateCompany({ customers: 1500 }), options);
  assert.deepEqual([company.settings.effort, company.choices], ["course", undefined]);
  assert.ok(!notes.some((note) => note.includes("effort")));
  const asked = { ...options, ...QUESTION, models: ["gbt-when"], activeWithin: "all" };
  await bakeoff(await readDataset(events()), asked);
  assert.match(
    notes.join("\n"),
    /At standard effort, gbt-when tries up to 9 settings .* a later period/,
  );
});

Deno.test("a default date with next to nothing to learn from is left out", async () => {
  const early = ({ id, time }) => time >= 31 || Number(id.slice(1)) < 20;
  const data = await readDataset(events().filter(early));
  const options = {
    ...QUESTION,
    effort: "quick",
    models: ["gbt"],
    seeds: 1,
    jobs: 1,
    snapshots: 1,
  };
  assert.deepEqual((await bakeoff(data, options)).splits.map(({ date }) => date), ["50"]);
});

Deno.test("with no work to spare, a quick auto tries two members, and keeps their fits from validation", async () => {
  const rows = events();
  const labels = Array.from(Map.groupBy(rows, ({ id }) => id), ([id, own]) => (
    { id, busy: Number(own.filter(({ event }) => event === "a").length > 8) }
  ));
  const data = await readDataset(rows, { labels });
  const options = { effort: "quick", epochs: 2, jobs: 1 };
  const { spare } = EFFORTS.quick;
  const usual = await fit(data, options);
  EFFORTS.quick.spare = 0;
  const notes = [];
  const hasty = await fit(data, { ...options, onNote: (note) => notes.push(note) }).finally(() =>
    EFFORTS.quick.spare = spare
  );
  const fromFolds = ({ fit }) => fit.learner.members.map(({ name }) => /fold/.test(name));
  assert.ok(fromFolds(usual).includes(false) && !fromFolds(hasty).includes(false));
  const tried = ({ choice }) => choice.members.map(({ model }) => model);
  assert.deepEqual(tried(usual), ["gbt-order", "gru", "cnn", "linear-order"]);
  assert.deepEqual(tried(hasty), ["gbt-order", "gru"]);
  assert.ok(
    notes.some((note) =>
      /^To save time, auto did not try cnn or linear-order, nor train/.test(note)
    ),
  );
  const scores = (await score(hasty, data)).objects();
  const truth = new Map(labels.map(({ id, busy }) => [id, busy]));
  assert.ok(mean(scores.map(({ id, busy }) => Math.abs(busy - truth.get(id)))) < 0.1);
});

Deno.test("readings with labels all along a history are read in one pass, unless they are binned", async () => {
  const random = seededRandom(3);
  const rows = Array.from(
    { length: 1200 },
    (_, i) => ({ id: i % 40, time: Math.floor(i / 40), level: random.normal() }),
  );
  const along = rows.map(({ id, time, level }) => ({
    id,
    time: time + 0.5,
    high: Number(level > 0),
  }));
  const fitted = async (labels, more) => {
    const data = await readDataset(rows, { values: ["level"], labels });
    return { data, model: await fit(data, { model: "gru", effort: "quick", jobs: 1, ...more }) };
  };
  const { data, model } = await fitted(along);
  assert.equal(model.fit.learner.sequence.kind, "moments");
  const truth = new Map(along.map(({ id, time, high }) => [`${id} ${time}`, high]));
  const scores = (await score(model, data)).objects();
  assert.ok(
    mean(scores.map(({ id, time, high }) => Math.abs(high - truth.get(`${id} ${time}`)))) < 0.15,
  );
  for (const [labels, more] of [[along.slice(-40)], [along, { lookBack: 5 }]]) {
    assert.equal(
      (await fitted(labels, { epochs: 1, ...more })).model.fit.learner.sequence.kind,
      "series",
    );
  }
});
