// @ts-nocheck: tests are not held to types
// Changes that make a score wrong are refused, and ordinary ones never are.
import assert from "node:assert/strict";
import { loadFit, readDataset, saveFit, score } from "rowbeat";
import { seededRandom } from "../../lib/base/mod.ts";
import { fit } from "../at_course.ts";

const date = (day) => new Date(Date.UTC(2023, 0, 1) + Math.floor(day * 24) * 3_600_000);

/** Simulated orders. Customers arrive throughout, differ in pace and size, and leave. */
function orders({ seed = 1, customers = 400, from = 0, to = 360, prefix = "c" } = {}) {
  const random = seededRandom(seed);
  const draw = () => random.uniform();
  const wait = () => -Math.log(1 - draw());
  return Array.from({ length: customers }, (_, c) => {
    const born = from + (to - from) * draw() ** 2;
    const [gap, size, leaves] = [5 + 25 * draw(), Math.exp(5 * draw()), born + 700 * draw()];
    const rows = [];
    for (let day = born, total = 0; day < Math.min(to, leaves); day += gap * wait()) {
      const amount = size * (0.5 + draw());
      const event = draw() < 0.7 ? "order" : "refill";
      rows.push({ id: prefix + c, born, size, day, event, amount, total: total += amount });
    }
    return rows;
  }).flat();
}

const read = (rows, options = {}) =>
  readDataset(rows.map((row) => ({ time: date(row.day), ...row })), {
    id: "id",
    time: "time",
    event: "event",
    values: ["amount", "total"],
    ...options,
  });
const times = (rows, factor) => rows.map((row) => ({ ...row, amount: row.amount * factor }));
const since = (rows, first) => rows.filter(({ day }) => day >= first);

async function notesOf(model, data, options = {}) {
  const notes = [];
  await score(model, await data, { ...options, onNote: (note) => notes.push(note) });
  return notes.join("\n");
}

const OPTIONS = { model: "gbt", horizon: "30d", jobs: 1 };
const ROWS = orders();
const MODEL = await fit(await read(ROWS), OPTIONS);

Deno.test("another unit is refused by name, until it is accepted", async () => {
  const pence = read(times(ROWS, 100));
  await assert.rejects(notesOf(MODEL, pence), /"amount" is about 100 times larger.*-drift amount$/);
  await assert.rejects(notesOf(MODEL, pence, { acceptDrift: ["total"] }), /"amount"/);
  assert.match(await notesOf(MODEL, pence, { acceptDrift: ["amount"] }), /Accepted.*"amount"/);
  await assert.rejects(notesOf(MODEL, read(times(ROWS, 1.27))), /1.3 times larger/);
  const others = orders({ seed: 2, prefix: "d" });
  await assert.rejects(notesOf(MODEL, read(times(others, 0.001))), /"amount".*times smaller/);
  const switched = [...ROWS, ...times(since(orders({ to: 400 }), 361), 100)];
  await assert.rejects(notesOf(MODEL, read(switched)), /"amount".*times larger/);
  const later = since(orders({ to: 460 }), 361)
    .map((row) => row.day < 456 ? row : { ...row, amount: 1000 * row.amount });
  await assert.rejects(notesOf(MODEL, read([...ROWS, ...later])), /since the fit, "amount"/);
});

Deno.test("so is an attribute's, but new customers may have small totals", async () => {
  const facts = (rows, factor = 1) => ({
    attributes: [...Map.groupBy(rows, ({ id }) => id)]
      .map(([id, [{ born }]]) => ({ id, tenure: factor * (360 - born) })),
  });
  const model = await fit(await read(ROWS, facts(ROWS)), { ...OPTIONS, safeAttributes: "all" });
  await assert.rejects(notesOf(model, read(ROWS, facts(ROWS, 100))), /attribute "tenure"/);
  const young = orders({ seed: 3, from: 356, prefix: "n" });
  await notesOf(model, read(young, facts(young)));
});

Deno.test("so is a value that has become empty, but not in a few entities", async () => {
  const emptied = ROWS.map((row) => ({ ...row, amount: "" }));
  await assert.rejects(notesOf(MODEL, read(emptied)), /"amount" is empty.*-drift amount$/);
  await notesOf(MODEL, read(emptied.filter(({ id }) => id.length === 2)));
});

Deno.test("a payment that many make at times is no new unit, though all the newest are such", async () => {
  const rent = (day) =>
    Array.from(
      { length: 60 },
      (_, c) => ({ id: `c${c}`, day, event: "order", amount: 9e3, total: 1 }),
    );
  const earlier = [...ROWS, ...rent(200)];
  const stays = Array.from({ length: 60 }, (_, c) => ({ ...rent(300)[c], amount: 10 }));
  const model = await fit(await read([...earlier, ...stays]), OPTIONS);
  const later = [...earlier, ...stays, ...since(orders({ to: 400 }), 361), ...rent(399.99)];
  assert.match(await notesOf(model, read(later)), /Scored/);
});

Deno.test("so are seconds for days on numeric time", async () => {
  const clocked = (rows, unit) => read(rows.map((row) => ({ ...row, time: row.day * unit })));
  const model = await fit(await clocked(ROWS, 1), { ...OPTIONS, horizon: 30 });
  await assert.rejects(notesOf(model, clocked(ROWS, 86_400)), /times in "time".*times larger/);
  await notesOf(model, clocked(orders({ seed: 4, from: 359, customers: 3000, prefix: "n" }), 1));
});

Deno.test("an export that cuts off history is refused if the fit reads that far", async () => {
  const rolling = await read(since(ROWS, 180));
  await assert.rejects(notesOf(MODEL, rolling), /"time" starts at 2023-06-30.*-drift history$/);
  await notesOf(MODEL, rolling, { acceptDrift: ["history"] });
  await notesOf(await fit(await read(ROWS), { ...OPTIONS, model: "recency" }), rolling);

  const series = await fit(await read(ROWS), { ...OPTIONS, grains: ["week"], lookBack: "90d" });
  await notesOf(series, rolling);
  await assert.rejects(notesOf(series, read(since(ROWS, 320))), /the fit reads 90 days/);

  const used = await fit(await read(ROWS.filter(({ day }) => day >= 90 && day < 270)), OPTIONS);
  await notesOf(used, rolling);
  await assert.rejects(notesOf(used, read(since(ROWS, 300))), /cuts off/);
});

Deno.test("ordinary batches are never refused", async () => {
  const batches = [
    ...[100, 200, 300, 350].map((first) => ROWS.filter(({ born }) => born >= first)),
    ...[5, 6, 7].map((seed) => orders({ seed, from: 400, to: 400 + seed ** 2, prefix: "n" })),
    ...["c1", "c2", "c3"].map((one) => ROWS.filter(({ id }) => id === one)),
    ROWS.filter(({ size }) => size > 110),
    ROWS.filter(({ size }) => size < 1.4),
    ROWS.map((row) => row.day > 320 ? { ...row, amount: 6 * row.amount } : row),
    times(orders({ seed: 8, customers: 1200, to: 900 }), 2),
  ];
  for (const rows of batches) await notesOf(MODEL, read(rows));
});

Deno.test("milder drift gets a note, and chance gets none", async () => {
  for (const seed of [1, 9, 10, 11]) {
    assert.doesNotMatch(await notesOf(MODEL, read(orders({ seed }))), /Drift/);
  }
  const other = orders({ seed: 9 });
  assert.match(await notesOf(MODEL, read(times(other, 4))), /Drift in values: "amount"/);
  const refills = other.map((row) => row.day > 200 ? { ...row, event: "refill" } : row);
  assert.match(await notesOf(MODEL, read(refills)), /Drift in the mix of latest events/);
  const silent = await notesOf(MODEL, read(other), { asOf: "2024-03-01" });
  assert.match(silent, /Drift in activity[^]*Drift in scores/);
});

Deno.test("outcomes since the fit are reported, and change no score", async () => {
  const data = await read(ROWS);
  const model = await fit(data, { ...OPTIONS, asOf: "2023-07-01" });
  const options = { asOf: "2023-10-31" };
  const active = new Set(ROWS.filter(({ day }) => day >= 273 && day < 303).map(({ id }) => id));
  const known = new Set(ROWS.filter(({ day }) => day < 273).map(({ id }) => id));
  const rate = (100 * known.difference(active).size / known.size).toFixed(1);
  const notes = await notesOf(model, data, options);
  assert.match(
    notes,
    new RegExp(`AUC was 0\\.[6-9]\\d\\d on ${known.size} examples as of 2023-10-01`),
  );
  assert.ok(notes.includes(`base rate as of 2023-10-01 was ${rate}%`), notes);
  const tuned = { ...model, choice: { metric: 0.75 } };
  assert.match(await notesOf(tuned, data, options), /\(0.750 held out in training\)/);
  assert.doesNotMatch(await notesOf(model, data, { asOf: "2023-07-30" }), /Since the fit/);
  assert.deepEqual(
    (await score(model, data, options)).objects(),
    (await score({ ...model, inputs: undefined }, data, options)).objects(),
  );
});

Deno.test("the summary is saved, checked and holds no id; without one nothing is refused", async () => {
  const path = Deno.makeTempFileSync();
  saveFit(path, MODEL);
  assert.deepEqual(loadFit(path).inputs, MODEL.inputs);
  assert.doesNotMatch(JSON.stringify(MODEL.inputs), /"c\d/);
  saveFit(path, { ...MODEL, inputs: { ...MODEL.inputs, periods: [{}] } });
  assert.throws(() => loadFit(path), /no whole trained model/);
  Deno.removeSync(path);
  await notesOf({ ...MODEL, inputs: undefined }, read(times(ROWS, 100)));
});
