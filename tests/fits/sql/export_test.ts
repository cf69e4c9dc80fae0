// @ts-nocheck: tests are not held to types
import assert from "node:assert/strict";
import { blend, exportSql, fit, quantile, readDataset, score, simulateCompany } from "rowbeat";
import { AS_OF, awkwardLog, KIND, KINDS, PAGE, readAwkward, WHO } from "./awkward_log.ts";
import { TABLE, testEngines } from "./engines.ts";

const log = awkwardLog({ entities: 120 });
const USUAL = { horizon: "14d", effort: "course", snapshots: 4, jobs: 1 };
const ids = [...new Set(log.rows.map((row) => row[WHO]).filter(Boolean))];
const sizes = Map.groupBy(log.rows, (row) => row[WHO]);
const labels = ids.map((id) => {
  const { length } = sizes.get(id);
  return { [WHO]: id, size: length > 9 ? "it's big" : length > 3 ? "mid" : "low", x: length / 7 };
});
/** The options of `fit`, then of reading. */
const CASES = [
  [{ model: "gbt-order", effort: "quick" }],
  [{ model: "linear-order", effort: "quick", activeWithin: "1mo", dropEvents: ["back*"] }],
  [{ model: "gbt-wide" }, { tiebreak: "line" }],
  [{ model: "gbt", target: `event:${KINDS[0]}` }],
  [{ model: blend(["gbt-what", "ridge", "rfm", "recency"]) }, { event: [KIND, PAGE], fields: [] }],
  [{ model: "gbt", target: "sum:spend", until: [KINDS[0]] }],
  [{ model: "last-period", target: "sum:spend" }],
  [{ model: "last-period", target: "visits" }],
  [{ model: "gbt", target: "time-to:next", snapshots: undefined, trainRows: 500 }],
  [{ model: "gbt", horizon: undefined, snapshots: undefined }, { labels }],
  [{ model: "gbt-when", horizon: 150, asOf: 900 }, { time: "line" }],
];

let fitted;
async function fitAll() {
  const all = [];
  for (const [options, reading] of CASES) {
    const model = await fit(await readAwkward(log, reading), { ...USUAL, ...options });
    const asOf = options.asOf ?? AS_OF;
    const data = await readDataset(log.rows, model.reading);
    const scores = await score(model, data, { asOf });
    all.push({ model, asOf, scores: scores.objects() });
    if (!model.fit.task.wait) continue;
    // The same fit as few durations would leave it, with a bound that lowers half of its betas.
    const headState = { ...model.fit.headState, mostBeta: quantile(scores.array("beta"), 0.5) };
    const bounded = { ...model, fit: { ...model.fit, headState } };
    all.push({ model: bounded, asOf, scores: (await score(bounded, data, { asOf })).objects() });
  }
  return all;
}

testEngines("the query gives score's numbers", async ({ sql, run }) => {
  const all = await (fitted ??= fitAll());
  const queries = all.map(({ model, asOf }) => exportSql(model, { sql, table: TABLE, asOf }));
  (await run(queries, log)).forEach((rows, c) => {
    const { model: { name }, scores } = all[c];
    const expected = new Map(scores.map((row) => [row.id, row]));
    assert.deepEqual(rows.map(({ id }) => id).sort(), [...expected.keys()].sort(), name);
    const columns = Object.keys(rows[0]).filter((column) => column !== "id");
    assert.ok(new Set(scores.map((row) => row[columns[0]])).size > 1, `${c} ${name} varies`);
    for (const row of rows) {
      for (const column of columns) {
        const [got, wanted] = [row[column], expected.get(row.id)[column]];
        const close = Math.abs(got - wanted) <= 1e-5 * Math.max(1, Math.abs(wanted));
        assert.ok(got === wanted || close, `${c} ${name}, ${column}: ${got}, not ${wanted}`);
      }
    }
  });
});

testEngines("attributes come from a second table", async ({ sql, run }) => {
  // One table serves as both: no id has two rows at a time, and each row is a dated state.
  const rows = [...new Map(log.rows.map((row) => [row[WHO] + row.at, row])).values()]
    .filter((row) => row[WHO]).map((row) => ({ ...row, seen: row.at }));
  const attributes = rows.map(({ line: _, price: __, ...row }) => row);
  const data = await readDataset(rows, { id: WHO, time: "at", attributes, validFrom: "at" });
  const model = await fit(data, { ...USUAL, model: "ridge", safeAttributes: "all" });
  const options = { sql, table: TABLE, asOf: AS_OF };
  assert.throws(() => exportSql(model, options), /without --attributes-table/);
  const table = { rows, types: { ...log.types, seen: "TIMESTAMP" } };
  const query = (more) => exportSql(model, { ...options, attributesTable: TABLE, ...more });
  const [got] = await run([query({ validFrom: "at" })], table);
  const wanted = new Map((await score(model, data, { asOf: AS_OF })).objects().map(Object.values));
  assert.equal(got.length, wanted.size);
  for (const { id, score } of got) assert.ok(Math.abs(score - wanted.get(id)) < 1e-5, id);
  await assert.rejects(async () => await run([query()], table), /Keep one row/);
});

Deno.test("a query holds only the features that are used", async () => {
  const [{ model }] = await (fitted ??= fitAll());
  const { forest } = model.fit.state;
  const options = { sql: "spark", table: "log", asOf: AS_OF };
  const query = exportSql(model, options);
  const used = new Set(forest.feature.filter((column) => column >= 0));
  assert.equal(query.match(/ AS f\d+\b/g).length, used.size);
  assert.ok(used.size < forest.columns);
  assert.match(query, /WHEN f\d+ IN \(/, "the comparison with score has splits by category");
  assert.doesNotMatch(query, /\$\{|order of single events/);
});

Deno.test("what no query can stand for is refused, with a remedy", async () => {
  const options = { sql: "duckdb", table: "log", asOf: AS_OF };
  const data = await readAwkward(log);
  const network = await fit(data, { ...USUAL, model: "bag", epochs: 1 });
  assert.throws(() => exportSql(network, options), /bakeoff DATA --models gbt-order,bag/);
  const members = [["gru", 0.4, 0.82], ["gbt-when", 0.6, 0.7], ["linear-order", 0.5, 0.79]]
    .map(([model, loss, metric]) => ({ model, loss, metric }));
  assert.throws(
    () => exportSql({ ...network, choice: { loss: 0.39, metric: 0.825, members } }, options),
    /is linear-order, with a held-out AUC of 0.790 against this fit's 0.825: a cost of 0.035/,
  );
  const company = await fit(simulateCompany({ customers: 1000 }), { model: "gbt", jobs: 1 });
  assert.throws(() => exportSql(company, options), /company's three files/);
  const trees = await fit(data, { ...USUAL, model: "gbt" });
  assert.throws(() => exportSql(trees, { ...options, asOf: undefined }), /without --as-of/);
  assert.throws(() => exportSql(trees, { ...options, table: "a..b" }), /a part of it is empty/);
});
