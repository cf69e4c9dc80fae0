// @ts-nocheck: tests are not held to types
import assert from "node:assert/strict";
import { bakeoff, blend, fit, resultsText, simulateCompany, startWorkers } from "rowbeat";
import { once } from "../../lib/features/mod.ts";
import { newCache } from "../../lib/jobs/cache.ts";
import { thisThread } from "../../lib/jobs/mod.ts";
import { contentId, withoutIds } from "../../lib/jobs/store.ts";

const company = () => simulateCompany({ customers: 1200 });
const table = async (data, workers) =>
  resultsText(await bakeoff(data, { models: ["gbt"], seeds: 2, workers }));

/** An executor that also records its jobs, and the ids that the store hands out. */
function watched(executor) {
  const [jobs, fetched] = [[], []];
  const run = (job, store) => {
    jobs.push(job);
    return executor.run(job, { get: (id) => (fetched.push(id), store.get(id)) });
  };
  return { jobs, fetched, run };
}

Deno.test("equal content has one id, and a changed cell another", () => {
  const [a, b] = [company(), company()];
  assert.equal(contentId(a), contentId(b));
  b.subscriptions.usage.times[5] += 1;
  assert.notEqual(contentId(a), contentId(b));
  assert.equal(contentId({ a: 1, b: 2, c: undefined }), contentId({ b: 2, a: 1 }));
  const distinct = [
    ...[["ab", "c"], ["a", "bc"], [["a"], "bc"], 1, "1", NaN, Infinity, null, [], {}],
    ...[new Int32Array(1), new Float32Array(1), new Map([[1, 2]]), new Map([[1, 3]])],
  ];
  assert.equal(new Set(distinct.map(contentId)).size, distinct.length);
});

Deno.test("both executors give the same bytes, from jobs that carry no data", async () => {
  await using pool = startWorkers(1);
  const [here, there] = [watched(thisThread()), watched(pool)];
  assert.equal(await table(company(), here), await table(company(), there));
  assert.deepEqual(here.jobs, there.jobs);
  for (const job of here.jobs) assert.ok(JSON.stringify(job).length < 2000);
  const named = new Set(here.jobs.flatMap(({ data, split }) => [data, ...Object.values(split)]));
  assert.deepEqual(here.fetched.toSorted(), [...named].sort());
  const sets = (ids) => ids.filter((id) => id !== here.jobs[0].data).sort();
  assert.deepEqual(sets(there.fetched), sets([...named]), "a worker fetches each set once");

  const model = blend(["gbt", "bag"]);
  const states = [];
  for (const options of [{ jobs: 1 }, { workers: here }, { workers: there }]) {
    states.push((await fit(company(), { model, ...options })).fit.state);
  }
  assert.deepEqual(states.slice(1), [states[0], states[0]]);
});

Deno.test("kept workers stay right when the data is changed in place", async () => {
  await using workers = startWorkers(1);
  const other = async (data, on) =>
    resultsText(await bakeoff(data, { models: ["bag"], seeds: 1, workers: on }));
  const data = company();
  const before = await table(data, workers);
  data.log.types.codes.reverse();
  assert.equal(await other(company(), workers), await other(company(), thisThread()));
  const after = await table(data, workers);
  assert.notEqual(after, before);
  assert.equal(after, await table(data, thisThread()));
});

Deno.test("a cache builds a set's features once, and drops the least recently used", async () => {
  const cache = newCache({ bytes: 2500, sets: 9 });
  const built = [];
  async function use(ids, data = "log") {
    built.length = 0;
    for (const id of ids) {
      const { split } = await cache.load({ data, split: { id } }, { get: () => ({}) });
      once(split.id, ["rows"], () => (built.push(id), new Uint8Array(1000)));
      cache.trim();
    }
    return built.join("");
  }
  assert.equal(await use("abab"), "ab");
  assert.equal(await use("acd"), "cd");
  assert.equal(await use("dcb"), "b");
  assert.equal(await use("b", "another log"), "b");
});

Deno.test("entity ids stay behind, wherever a log is, and columns are not copied", () => {
  const { log } = company();
  const { ids: [sent] } = withoutIds({ ids: [log] });
  assert.deepEqual(sent, { ...log, ids: [] });
  assert.equal(sent.times, log.times);
});
